import { isAbsolute } from "node:path";
import { type StoreConnection, WorkflowEngine } from "@fredica/core";
import { openDataFolder } from "./data-folder";
import { Database } from "./database";
import { findEncryptionKeys } from "./encryption-key";
import type { WorkOptions } from "./host-options";
import { OwnRunsStore, type Scope } from "./own-runs-store";
import type { PackSetup } from "./pack-setup";
import { loadPacks, onlyTheseTypes, type Packs } from "./packs";
import { ownerAt, RunOwners } from "./run-owners";
import { currentWorkplace, type Workplace } from "./workplace";

/** What a command's engine is for. Only a worker fires schedules, or takes tasks of runs that it did not start. */
export type Role =
  /** Reads and changes records. It loads no pack and no config file, so it starts quickly. */
  | { kind: "records" }
  /** Also checks and saves workflows, and starts runs for the workers. */
  | { kind: "dispatcher" }
  /** Works on the runs that it starts or adopts. */
  | { kind: "owner"; workplace: Workplace; taskTypes?: PackSetup["taskTypes"] }
  /** Changes a command's run as its owner would, and leaves the tasks to the owner. */
  | { kind: "proxy"; workplace: Workplace }
  | { kind: "worker"; only?: readonly string[]; firesSchedules?: boolean; takes?: Scope["takes"] };

/** A started engine, and what the command keeps beside it. */
export interface Host {
  engine: WorkflowEngine;
  database: Database;
  dataFolder: string;
  /** The database as it is, with every command's runs in view. */
  store: StoreConnection;
  owners: RunOwners;
  /** For an owner and a proxy. */
  own?: { runs: OwnRunsStore; workplace: Workplace };
}

/** Starts an engine, and stops it once `work` is over. */
export async function withHost<Result>(
  options: WorkOptions,
  role: Role,
  work: (host: Host) => Promise<Result>,
): Promise<Result> {
  const dataFolder = openDataFolder(process.env);
  const database = new Database(options, dataFolder);
  const { keys: secretKey, source = "" } = findEncryptionKeys(dataFolder, database) ?? {};
  const workplace = "workplace" in role ? role.workplace : undefined;
  const owner = workplace && ownerAt(workplace, role.kind === "owner" ? process.pid : null);
  const takes = role.kind === "worker" ? role.takes : undefined;
  const runs = new OwnRunsStore(await database.store(), { owner, takes });
  const own = workplace && { workplace, runs };

  // A user's executors take relative paths from the process's folder.
  const folderBefore = role.kind === "owner" ? process.cwd() : undefined;
  if (role.kind === "owner") process.chdir(role.workplace.folder);
  let engine: WorkflowEngine | undefined;
  try {
    const packs = await packsFor(role, options, {
      dataFolder,
      stateFiles: [database.address, source].filter(isAbsolute),
      engine: () => engine as WorkflowEngine,
    });
    const queue = own || takes || role.kind === "records" ? undefined : await database.queue();
    const isWorking = role.kind === "owner" || role.kind === "worker";
    const concurrency = options.concurrency ?? packs?.concurrency;
    engine = new WorkflowEngine({
      ...packs,
      store: runs,
      worksOn: runs.worksOn,
      ...(queue && { queue }),
      secretKey,
      concurrency: isWorking ? (own ? concurrency || undefined : concurrency) : 0,
      firesSchedules: role.kind === "worker" && role.firesSchedules !== false && concurrency !== 0,
    });
    await engine.start();
    const store = runs.connection as StoreConnection;
    return await work({ engine, database, dataFolder, store, owners: new RunOwners(store), own });
  } finally {
    await engine?.stop();
    if (folderBefore) process.chdir(folderBefore);
  }
}

/** An engine with the packs, which takes no task. */
export function withEngine<Result>(options: WorkOptions, work: (engine: WorkflowEngine) => Promise<Result>) {
  return withHost(options, { kind: "dispatcher" }, ({ engine }) => work(engine));
}

/** An engine that only reads and changes records. */
export function withRecords<Result>(options: WorkOptions, work: (engine: WorkflowEngine) => Promise<Result>) {
  return withHost(options, { kind: "records" }, ({ engine }) => work(engine));
}

async function packsFor(
  role: Role,
  options: WorkOptions,
  setup: Omit<PackSetup, "workplace">,
): Promise<Packs | undefined> {
  if (role.kind === "records") return undefined;
  const workplace = "workplace" in role ? role.workplace : currentWorkplace(options);
  const packs = await loadPacks({ ...setup, workplace, taskTypes: role.kind === "owner" ? role.taskTypes : undefined });
  if (role.kind !== "worker" || !role.only) return packs;
  return { ...packs, executors: onlyTheseTypes(packs.executors, role.only) };
}
