import type { RunCursor, RunNews, StoredDocument, StoredEvent, Write } from "@fredica/core";
import { type Call, COMMIT, ROLLBACK, type Send } from "./calls";
import { inParts, toColumns } from "./columns";
import { DocumentLocks, storedCollection } from "./document-locks";
import type { LockedRun, NewRunRow, Queries } from "./queries";
import { RunChanges } from "./run-changes";

/**
 * One call of `transact`. It locks runs, then documents, then the ids of new runs, each kind in a fixed order, so two of
 * them cannot deadlock. On a connection that pipelines it takes two round trips, or three with documents or new runs.
 */
export class Transaction {
  private readonly locked = new Map<string, LockedRun>();
  /** Calls whose answers do not matter, which travel with the next whose answers do. */
  private readonly unsent: Call[];

  constructor(
    private readonly queries: Queries,
    private readonly sendNow: Send,
    begin: Call,
  ) {
    this.unsent = [begin];
  }

  /** Turns at contested documents are taken after the runs and before any document, and add no round trip. */
  async lock(
    known: readonly RunCursor[],
    contested: readonly Pick<StoredDocument, "collection" | "id">[] = [],
  ): Promise<[RunNews, versions?: number[]]> {
    const news = new Map<string, StoredEvent[] | null>();
    if (known.length === 0) return [news];
    const ids = known.map(({ id }) => id);
    const seqs = known.map(({ seq }) => seq);
    const { lockRuns, readNews, takeTurns, readDocument } = this.queries;
    const [runs, events, , ...documents] = await this.send(
      lockRuns(ids),
      readNews(ids, seqs),
      contested.length > 0 ? takeTurns(contested.map(({ collection, id }) => `${collection}/${id}`)) : undefined,
      ...contested.map(({ collection, id }) => readDocument(storedCollection(collection), id)),
    );
    for (const run of runs) this.locked.set(run.id, run);
    for (const { run_id, ...event } of events) {
      if (!news.has(run_id)) news.set(run_id, []);
      news.get(run_id)?.push(event);
    }
    for (const id of ids) if (!this.locked.has(id)) news.set(id, null);
    return contested.length > 0 ? [news, documents.map(([found]) => found?.version ?? 0)] : [news];
  }

  async commit(writes: readonly Write[]): Promise<boolean[]> {
    const accepted: boolean[][] = [];
    for (const round of roundsOf(writes)) accepted.push(await this.write(round));
    // With nothing to keep, a rollback spares the wait for the disk.
    await this.send(accepted.flat().includes(true) ? COMMIT : ROLLBACK);
    return accepted.flat();
  }

  private async write(writes: readonly Write[]): Promise<boolean[]> {
    const documents = new DocumentLocks(
      this.queries,
      writes.flatMap((write) => write.documents ?? []),
    );
    const made = await this.claim(writes, documents);
    const runs = new RunChanges(this.queries);
    const accepted = writes.map(({ documents: wanted = [], run, deleteRun }) => {
      const target = run && (run.origin ? made : this.locked).get(run.id);
      if (run && !run.origin && !target) throw new Error(`The run ${run.id} was written without being locked.`);
      if ((run && !target) || !wanted.every((document) => documents.accepts(document))) {
        if (run?.origin && target) runs.delete(target);
        return false;
      }
      for (const document of wanted) documents.write(document);
      if (run && target) {
        runs.write(target, run);
        this.locked.set(run.id, { ...target, status: run.status });
      }
      const doomed = deleteRun === undefined ? undefined : this.locked.get(deleteRun);
      if (doomed) {
        runs.delete(doomed);
        this.locked.delete(doomed.id);
      }
      return true;
    });
    this.unsent.push(...documents.calls(), ...runs.calls());
    return accepted;
  }

  /** Locks what the writes need besides the known runs, and gives the new runs whose ids were free. */
  private async claim(writes: readonly Write[], documents: DocumentLocks): Promise<Map<string, LockedRun>> {
    const doomed = writes.flatMap(({ deleteRun }) => deleteRun ?? []).filter((id) => !this.locked.has(id));
    const origins = writes.flatMap(({ run }): NewRunRow[] => {
      if (!run?.origin) return [];
      const { tenant_id, workflow_def_id, material_id, header } = run.origin;
      return [[run.id, tenant_id, workflow_def_id, material_id, run.status, header]];
    });
    const lockDocuments = documents.lock();
    if (doomed.length === 0 && origins.length === 0 && !lockDocuments) return new Map();
    const [runs, versions, ...made] = await this.send(
      doomed.length > 0 ? this.queries.lockRuns(doomed) : undefined,
      lockDocuments,
      ...inParts(origins).map((rows) => this.queries.insertRuns(...toColumns(rows, 6))),
    );
    for (const run of runs) this.locked.set(run.id, run);
    documents.locked(versions);
    return new Map(made.flat().map((run) => [run.id, run]));
  }

  private readonly send: Send = async (...calls) => {
    const early = this.unsent.splice(0);
    return (await this.sendNow(...early, ...calls)).slice(early.length) as never;
  };
}

/** A write must see those before it, so one that names a run again starts a new round of statements. */
function* roundsOf(writes: readonly Write[]): Iterable<Write[]> {
  let round: Write[] = [];
  const named = new Set<string>();
  for (const write of writes) {
    const ids = [write.run?.id, write.deleteRun].filter((id) => id !== undefined);
    if (ids.some((id) => named.has(id))) {
      yield round;
      round = [];
      named.clear();
    }
    round.push(write);
    for (const id of ids) named.add(id);
  }
  yield round;
}
