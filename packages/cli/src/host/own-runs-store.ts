import { type AgendaEntry, hasEnded, type Store, type StoreConnection, type Write } from "@fredica/core";
import { type Owner, ownerDocument, RunOwners } from "./run-owners";

const PREFIX = "command/";
/** Lists the commands' runs that have work, ranked by when it is due, in Unix milliseconds. */
export const DUE_TOPIC = `${PREFIX}due`;
export const WHOLE_AGENDA = 1_000_000;

const handsOutWork = (topic: string): boolean => /^(task:|(condition|timer|lease)$)/.test(topic);

/** With neither field, the engine works on every run that no command owns. */
export interface Scope {
  /** Given to each run that the engine starts. It then works only on those, and on those that it adopts. */
  owner?: Owner;
  /** It works only on the runs that it starts and on these, and leaves all of them open to workers. */
  takes?: (runId: string) => boolean;
}

/**
 * Keeps a command's run and all other runs apart. An engine takes on any work in its store, but a command has its own
 * folder, roots and keys. So its run's work is filed under topics that no other engine reads, and it reads no others.
 */
export class OwnRunsStore implements Store {
  /** The database as it is, once the engine has opened it. */
  connection: StoreConnection | undefined = undefined;
  /** Those that this engine has loaded, and so may write: to free a resource for one, or to answer it. */
  private readonly commandRuns = new Set<string>();
  private readonly ownRuns = new Set<string>();
  private lookAgain = (): void => {};

  constructor(
    private readonly store: Store,
    private readonly scope: Scope,
  ) {}

  async open(onChange: () => void): Promise<StoreConnection> {
    const connection = await this.store.open(onChange);
    const owners = new RunOwners(connection);
    this.connection = connection;
    this.lookAgain = onChange;
    const overrides: Partial<StoreConnection> = {
      transact: (known, decide, contested) =>
        connection.transact(known, (...found) => decide(...found).map((write) => this.file(write)), contested),
      readRun: async (id, range) => {
        const page = await connection.readRun(id, range);
        const isLoad = page && !range?.light && !range?.after && !hasEnded(page.run.status);
        if (isLoad && (await owners.find(id))) this.commandRuns.add(id);
        return page;
      },
      ...(this.isSelective && this.selectiveView(connection)),
    };
    return new Proxy(connection, { get: (target, name) => Reflect.get(overrides, name) ?? Reflect.get(target, name) });
  }

  /** For the engine, which also comes across runs in other ways than by their topics. */
  readonly worksOn = (runId: string): boolean =>
    this.ownRuns.has(runId) ||
    (!this.commandRuns.has(runId) && (!this.isSelective || this.scope.takes?.(runId) === true));

  /** Takes in a run that an earlier command started. */
  adopt(runId: string): void {
    this.ownRuns.add(runId);
    this.lookAgain();
  }

  /** Takes no more of its work. */
  disown(runId: string): void {
    this.ownRuns.delete(runId);
  }

  private get isSelective(): boolean {
    return this.scope.owner !== undefined || this.scope.takes !== undefined;
  }

  private selectiveView(connection: StoreConnection): Partial<StoreConnection> {
    return {
      readAgenda: async (topic, limit) => {
        if (!handsOutWork(topic)) return connection.readAgenda(topic, limit);
        const rows = await connection.readAgenda(this.scope.owner ? PREFIX + topic : topic, WHOLE_AGENDA);
        return rows.filter(({ id }) => this.worksOn(id)).slice(0, limit);
      },
      // Neither side will run the other's tasks, so neither may count on the other's task types.
      acquireLease: (durationMs, body) => connection.acquireLease(durationMs, withoutTaskTypes(body)),
      listLeases: async () =>
        (await connection.listLeases()).map((lease) => ({ ...lease, body: withoutTaskTypes(lease.body) })),
    };
  }

  private file(write: Write): Write {
    const { run } = write;
    let { documents } = write;
    const { owner } = this.scope;
    if (run?.origin && this.isSelective) this.ownRuns.add(run.id);
    if (run?.origin && owner) {
      this.commandRuns.add(run.id);
      // In the run's own transaction, so that no crash leaves it without an owner.
      documents = [...(documents ?? []), ownerDocument(run.id, owner)];
    }
    if (!run || !this.commandRuns.has(run.id)) return write;
    return { ...write, documents, run: { ...run, agenda: run.agenda && privately(run.agenda) } };
  }
}

function privately(agenda: readonly AgendaEntry[]): AgendaEntry[] {
  // A run that is in line for a resource holds up those behind it, so a killed command's must be found too.
  const times = agenda.flatMap(({ topic, rank }) => (topic.startsWith("held:") ? [] : [topic === "timer" ? rank : 0]));
  const entries = agenda.map(({ topic, rank }) => ({ topic: handsOutWork(topic) ? PREFIX + topic : topic, rank }));
  return times.length > 0 ? [...entries, { topic: DUE_TOPIC, rank: Math.min(...times) }] : entries;
}

function withoutTaskTypes(lease: string): string {
  return JSON.stringify({ ...JSON.parse(lease), task_types: [] });
}
