import { randomUUID } from "node:crypto";
import { isAbsolute } from "node:path";
import { type Store, type StoreConnection, WorkflowEngine } from "@fredica/core";
import { openDataFolder } from "./data-folder";
import { Database } from "./database";
import { findEncryptionKeys } from "./encryption-key";
import type { WorkOptions } from "./host-options";
import type { PackSetup } from "./pack-setup";
import { loadPacks, onlyTheseTypes, type Packs } from "./packs";
import { RunOwners } from "./run-owners";
import { currentWorkplace, type Workplace } from "./workplace";

/** What a command's engine is for. Only a worker fires schedules, or takes tasks of runs that it did not start. */
export type Role =
  /** Reads and changes records. It loads no pack and no config file, so it starts quickly. */
  | { kind: "records" }
  /** Also checks and saves workflows, and starts runs for the workers. */
  | { kind: "dispatcher" }
  /** Works on the run that it starts. With a `key`, on that owner's, once it has claimed it. */
  | { kind: "owner"; workplace: Workplace; key?: string; taskTypes?: PackSetup["taskTypes"] }
  /** Changes a command's run as its owner would, and leaves the tasks to the owner. */
  | { kind: "proxy"; workplace: Workplace; key?: string | undefined }
  | { kind: "worker"; only?: readonly string[]; firesSchedules?: boolean; takes?: (runId: string) => boolean };

/** A started engine, and what the command keeps beside it. */
export interface Host {
  engine: WorkflowEngine;
  database: Database;
  dataFolder: string;
  store: StoreConnection;
  owners: RunOwners;
  /** For an owner and a proxy. It works on its run only between a claim that gave true and a release. */
  own?: { claim(): Promise<boolean>; release(): Promise<unknown> };
}

/** Lets the command use its engine's connection, and tell the engine of what it writes there. */
class SharedConnection implements Store {
  connection: StoreConnection | undefined = undefined;
  onChange = (): void => {};

  constructor(private readonly store: Store) {}

  async open(onChange: () => void): Promise<StoreConnection> {
    this.onChange = onChange;
    this.connection = await this.store.open(onChange);
    return this.connection;
  }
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
  const owner = "workplace" in role ? (role.key ?? randomUUID()) : undefined;
  const takes = role.kind === "worker" ? role.takes : undefined;
  const shared = new SharedConnection(await database.store());
  let isClaimed = false;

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
    const queue = owner || takes || role.kind === "records" ? undefined : await database.queue();
    const isWorking = role.kind === "owner" || role.kind === "worker";
    const concurrency = options.concurrency ?? packs?.concurrency;
    engine = new WorkflowEngine({
      ...packs,
      store: shared,
      owner,
      worksOn: role.kind === "owner" ? () => isClaimed : takes,
      ...(queue && { queue }),
      secretKey,
      concurrency: isWorking ? (owner ? concurrency || undefined : concurrency) : 0,
      firesSchedules: role.kind === "worker" && role.firesSchedules !== false && concurrency !== 0,
    });
    await engine.start();
    const store = shared.connection as StoreConnection;
    const host: Host = { engine, database, dataFolder, store, owners: new RunOwners(store) };
    if (!("workplace" in role) || !owner) return await work(host);
    const own = {
      async claim() {
        isClaimed = await host.owners.claim(owner, role.workplace);
        shared.onChange();
        return isClaimed;
      },
      release() {
        isClaimed = false;
        return host.owners.release(owner);
      },
    };
    if (!role.key) await own.claim();
    const result = await work({ ...host, own });
    if (isClaimed) await own.release();
    return result;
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
