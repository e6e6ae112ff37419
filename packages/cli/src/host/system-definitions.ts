import { fingerprint, WorkflowEngine } from "@fredica/core";
import type { Database } from "./database";
import type { Packs } from "./packs";

const INSTALLED = "cli_installed";

/**
 * Gives the database the built-in workflows, unless an earlier command has given it these very ones. An engine that is
 * handed them checks them at every start, which would be a third of a short command's time.
 */
export async function installOnce({ documents }: WorkflowEngine, database: Database, packs: Packs): Promise<void> {
  if (!packs.systemDefinitions?.length) return;
  const id = fingerprint(packs.systemDefinitions);
  if (await documents.get(INSTALLED, id)) return;
  const idle = { concurrency: 0, firesSchedules: false, worksOn: () => false };
  const installer = new WorkflowEngine({ ...packs, ...idle, store: await database.store() });
  await installer.start().finally(() => installer.stop());
  // If this is refused, another command has just done the same.
  await documents.write([{ collection: INSTALLED, id, expected_version: 0, value: true }]);
}
