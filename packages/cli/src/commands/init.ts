import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { HostOptions } from "../host/host-options";
import { configsIn } from "../host/workplace";
import { inPackage } from "../package-files";
import { Refusal } from "../refusal";
import { commandLine } from "../terminal/command-line";
import { printableLine } from "../terminal/printable";
import { colors, printJson, tell } from "../terminal/streams";
import { schemaAt } from "./schema";

const CONFIG = "fredica.config.ts";

/** Writes the starter files. It replaces none. */
export async function init(folder: string, options: HostOptions): Promise<void> {
  const [created, kept]: [string[], string[]] = [[], []];
  const cannotWrite = (error: Error): never => {
    throw new Refusal("file_unwritable", `Cannot write in ${JSON.stringify(folder)}: ${error.message}.`);
  };
  const write = (name: string, text: string | Buffer): Promise<unknown> =>
    writeFile(join(folder, name), text, { flag: "wx" }).then(
      () => created.push(join(folder, name)),
      (error: NodeJS.ErrnoException) => (error.code === "EEXIST" ? kept.push(join(folder, name)) : cannotWrite(error)),
    );
  const copy = async (name: string): Promise<unknown> => write(name, await readFile(inPackage(`starter/${name}`)));

  await mkdir(folder, { recursive: true }).catch(cannotWrite);
  const [existing] = configsIn(folder);
  // The example needs the starter's task type, which someone's own config file lacks.
  if (existing) kept.push(join(folder, existing));
  else for (const name of [CONFIG, "hello.yaml"]) await copy(name);
  const config = resolve(folder, existing ?? CONFIG);
  const schema = await schemaAt({ folder: resolve(folder), config, paths: [], hosts: [] });
  await write("workflow.schema.json", `${JSON.stringify(schema, null, 2)}\n`);

  if (options.json) return printJson({ created, kept });
  for (const name of created) tell(`${colors.green("created")} ${printableLine(name)}`);
  for (const name of kept) tell(`${colors.dim("kept")}    ${printableLine(name)}`);
  const where = resolve(folder) === process.cwd() ? "" : `, in ${printableLine(folder)}`;
  if (!existing) tell(`Next${where}: ${commandLine({}, "run", "hello.yaml", "--input", "name=Ada")}`);
}
