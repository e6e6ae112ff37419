import { fingerprint, quote, readEditable, WorkflowEngine } from "@fredica/core";
import manifest from "../../package.json" with { type: "json" };
import { printableLine } from "../terminal/printable";
import { colors, tell } from "../terminal/streams";
import type { Database } from "./database";
import type { Packs } from "./packs";

const INSTALLED = "cli_installed";

/**
 * Gives the database the built-in workflows, unless an earlier command has given it these very ones. An engine that is
 * handed them checks them at every start, which would be a third of a short command's time.
 */
export async function installOnce({ documents }: WorkflowEngine, database: Database, packs: Packs): Promise<void> {
  if (!packs.systemDefinitions?.length) return;
  // Another release may check or store the same workflows in another way.
  const id = fingerprint([manifest.version, packs.systemDefinitions]);
  if (await documents.get(INSTALLED, id)) return;
  const idle = { concurrency: 0, firesSchedules: false, worksOn: () => false };
  const installer = new WorkflowEngine({ ...packs, ...idle, store: await database.store() });
  await installer.start().finally(() => installer.stop());
  // If this is refused, another command has just done the same.
  await documents.write([{ collection: INSTALLED, id, expected_version: 0, value: true }]);
}

/** The engine takes an undone edit for an older process, which must not replace a later version. */
export async function warnIfSuperseded({ definitions }: WorkflowEngine, packs: Packs): Promise<void> {
  if (!packs.systemDefinitions?.length) return;
  const builtIn = new Set<unknown>((await import("./built-in-packs")).systemDefinitions);
  for (const given of packs.systemDefinitions.filter((each) => !builtIn.has(each))) {
    const { id, version, source_type, parent_def_id, created_at, updated_at, ...stored } = await definitions.get(
      given.id,
    );
    if (source_type !== "system" || version === 1 || fingerprint(stored) === fingerprint(readEditable(given))) continue;
    const message = `The config file has an earlier form of ${quote(id)}, so the database's version ${version} is what runs. To go back, make the config file's differ from all earlier ones, as in its description.`;
    tell(`${colors.yellow("warning:")} ${printableLine(message)}`);
  }
}
