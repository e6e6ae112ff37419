import type { AgendaEntry, Store, StoreConnection, Write } from "@fredica/core";
import { type Owner, ownerDocument } from "./run-owners";

const PREFIX = "command/";
/** Lists the commands' runs that have work, ranked by when it is due, in Unix milliseconds. */
export const DUE_TOPIC = `${PREFIX}due`;
export const WHOLE_AGENDA = 1_000_000;

const handsOutWork = (topic: string): boolean => /^(task:|(condition|timer|lease)$)/.test(topic);

/**
 * Keeps a command's run and all other runs apart. An engine takes on any work in its store, but a command has its own
 * folder, roots and keys. So its run's work is filed under topics that no other engine reads, and it reads no others.
 */
export class OwnRunsStore implements Store {
  private readonly ownRuns = new Set<string>();
  private lookAgain = (): void => {};

  /** Each run that is started through this store gets `owner`. */
  constructor(
    private readonly store: Store,
    private readonly owner: Owner,
  ) {}

  async open(onChange: () => void): Promise<StoreConnection> {
    const connection = await this.store.open(onChange);
    this.lookAgain = onChange;
    const overrides: Partial<StoreConnection> = {
      transact: (known, decide) => connection.transact(known, (news) => decide(news).map((write) => this.file(write))),
      readAgenda: async (topic, limit) => {
        if (!handsOutWork(topic)) return connection.readAgenda(topic, limit);
        if (this.ownRuns.size === 0) return [];
        const rows = await connection.readAgenda(PREFIX + topic, WHOLE_AGENDA);
        return rows.filter(({ id }) => this.ownRuns.has(id)).slice(0, limit);
      },
      // Neither side will run the other's tasks, so neither may count on the other's task types.
      acquireLease: (durationMs, body) => connection.acquireLease(durationMs, withoutTaskTypes(body)),
      listLeases: async () =>
        (await connection.listLeases()).map((lease) => ({ ...lease, body: withoutTaskTypes(lease.body) })),
    };
    return new Proxy(connection, { get: (target, name) => Reflect.get(overrides, name) ?? Reflect.get(target, name) });
  }

  /** Takes in a run that an earlier command started. */
  adopt(runId: string): void {
    this.ownRuns.add(runId);
    this.lookAgain();
  }

  /** Takes no more of its work. */
  disown(runId: string): void {
    this.ownRuns.delete(runId);
  }

  private file(write: Write): Write {
    const { run, documents = [] } = write;
    if (!run) return write;
    if (run.origin) this.ownRuns.add(run.id);
    return {
      ...write,
      run: { ...run, agenda: run.agenda && privately(run.agenda) },
      // In the run's own transaction, so that no crash leaves it without an owner.
      documents: run.origin ? [...documents, ownerDocument(run.id, this.owner)] : write.documents,
    };
  }
}

function privately(agenda: readonly AgendaEntry[]): AgendaEntry[] {
  const times = agenda.flatMap(({ topic, rank }) => (handsOutWork(topic) ? [topic === "timer" ? rank : 0] : []));
  const entries = agenda.map(({ topic, rank }) => ({ topic: handsOutWork(topic) ? PREFIX + topic : topic, rank }));
  return times.length > 0 ? [...entries, { topic: DUE_TOPIC, rank: Math.min(...times) }] : entries;
}

function withoutTaskTypes(lease: string): string {
  return JSON.stringify({ ...JSON.parse(lease), task_types: [] });
}

/** Whether any engine is there to take the runs that no command owns. */
export async function hasWorkers(store: StoreConnection): Promise<boolean> {
  return (await store.listLeases()).some(({ body, expired }) => !expired && JSON.parse(body).task_types.length > 0);
}
