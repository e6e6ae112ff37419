import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { oneTask } from "../../test/command";
import { withScratchEngine } from "./scratch-engine";

const CONFIG = `export default {
  secrets: { in_config: "the config's key" },
  executors: [{ type: "MEASURE", run: ({ key }) => ({ length: key.length }) }],
};`;

it.each([
  ["in_variable", 18],
  ["in_config", 16],
])("keeps the secret %s from a workflow that a tenant wrote", async (name, length) => {
  const folder = await mkdtemp(join(tmpdir(), "fredica-packs-"));
  const config = join(folder, "fredica.config.mjs");
  await writeFile(config, CONFIG);
  vi.stubEnv("FREDICA_SECRET_IN_VARIABLE", "the variable's key");
  onTestFinished(() => vi.unstubAllEnvs() && rm(folder, { recursive: true }));
  const measure = async ({ definitions, runs }) => {
    const { id } = await definitions.create(oneTask("MEASURE", { key: `%secrets.${name}%` }));
    return (await runs.wait((await runs.start({ workflow_def_id: id })).id)).nodes[0];
  };
  const check = async (engine) => {
    expect((await measure(engine)).result).toEqual({ length });
    expect((await measure(engine.forTenant("ada"))).error?.code).toBe("template_unresolved");
  };
  await withScratchEngine({ folder, config, paths: [], hosts: [] }, check, ["MEASURE"]);
});
