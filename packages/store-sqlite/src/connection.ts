import type {
  AgendaRow,
  DocumentWrite,
  EventRange,
  Page,
  RunCursor,
  RunHead,
  RunNews,
  StoreConnection,
  StoredDocument,
  StoredEvent,
  StoredLease,
  StoredRun,
  Write,
} from "@fredica/core";
import { type RunListQuery, toLease, topicRange } from "@fredica/store-sql";
import type { Database, Statement, Transaction } from "better-sqlite3";
import { LockWaiter } from "./lock-waiter";
import { RunTables } from "./run-tables";
import { prepareStatements, type Statements } from "./statements";

/** SQLite cannot tell one process of another's commit, but asking whether there was one takes microseconds. */
const WATCH_INTERVAL_MS = 25;

export class SqliteConnection implements StoreConnection {
  private readonly statements: Statements;
  private readonly runs: RunTables;
  private readonly transaction: Transaction<(work: () => unknown) => unknown>;
  /** Gives a number that changes whenever another connection commits. */
  private readonly dataVersion: Statement;
  private readonly reads = new LockWaiter();
  private readonly writes = new LockWaiter();
  private readonly watch: NodeJS.Timeout;
  /** The data version at this connection's last commit, or undefined if its last transaction failed. */
  private committedAt: unknown = undefined;

  constructor(
    private readonly db: Database,
    onChange: () => void,
  ) {
    this.statements = prepareStatements(db);
    this.runs = new RunTables(db, this.statements);
    this.transaction = db.transaction((work) => work());
    this.dataVersion = db.prepare("pragma data_version").pluck();

    let seen = this.dataVersion.get();
    this.watch = setInterval(() => {
      try {
        const current = this.dataVersion.get();
        if (current !== seen) onChange();
        seen = current;
      } catch {
        // The next tick asks again, and a lasting fault shows in the engine's own calls.
      }
    }, WATCH_INTERVAL_MS);
  }

  transact(known: readonly RunCursor[], decide: (news: RunNews) => readonly Write[]): Promise<boolean[]> {
    let version: unknown;
    const work = (): boolean[] => {
      version = this.dataVersion.get();
      if (version !== this.committedAt) this.runs.forget();
      this.committedAt = undefined;
      const accepted = decide(this.runs.newsSince(known)).map((write) => this.write(write));
      this.runs.flush();
      return accepted;
    };
    // BEGIN IMMEDIATE takes the write lock, so only it can be busy, and `decide` is never called twice.
    return this.writes.whenFree(() => {
      const accepted = this.transaction.immediate(work) as boolean[];
      this.committedAt = version;
      return accepted;
    });
  }

  readRun(id: string, range: EventRange = {}): Promise<{ run: StoredRun; events: StoredEvent[] } | undefined> {
    return this.snapshot(() => this.runs.read(id, range));
  }

  readRunHeads(ids: readonly string[]): Promise<RunHead[]> {
    const read = (): RunHead[] => this.runs.readHeads(ids);
    // Every wait reads one head, and one statement is from one moment by itself.
    return ids.length === 1 ? this.reads.whenFree(read) : this.snapshot(read);
  }

  listRuns(query: RunListQuery): Promise<Page<StoredRun>> {
    return this.reads.whenFree(() => this.runs.list(query));
  }

  readAgenda(topic: string, limit: number): Promise<AgendaRow[]> {
    return this.reads.whenFree(() => this.statements.readAgenda.all(topic, limit));
  }

  listTopics(prefix: string): Promise<string[]> {
    return this.reads.whenFree(() => this.statements.listTopics.all(...topicRange(prefix)).map(({ topic }) => topic));
  }

  readDocument(collection: string, id: string): Promise<StoredDocument | undefined> {
    return this.reads.whenFree(() => this.statements.readDocument.get(collection, id));
  }

  listDocuments(collection: string, after: string, limit: number): Promise<StoredDocument[]> {
    return this.reads.whenFree(() => this.statements.listDocuments.all(collection, after, limit));
  }

  acquireLease(durationMs: number, body: string): Promise<number> {
    return this.writes.whenFree(() =>
      Number(this.statements.insertLease.run(Date.now() + durationMs, body).lastInsertRowid),
    );
  }

  renewLease(id: number, durationMs: number): Promise<boolean> {
    return this.writes.whenFree(() => this.statements.renewLease.run(Date.now() + durationMs, id).changes > 0);
  }

  async releaseLease(id: number): Promise<void> {
    await this.writes.whenFree(() => this.statements.deleteLease.run(id));
  }

  async revokeExpiredLeases(): Promise<void> {
    // Time spent waiting for the lock must not count against those who waited for it too.
    const now = Date.now();
    await this.writes.whenFree(() => this.statements.deleteExpiredLeases.run(now));
  }

  listLeases(): Promise<StoredLease[]> {
    return this.reads.whenFree(() => this.statements.listLeases.all(Date.now()).map(toLease));
  }

  async close(): Promise<void> {
    clearInterval(this.watch);
    this.db.close();
  }

  private snapshot<Result>(read: () => Result): Promise<Result> {
    return this.reads.whenFree(() => this.transaction.deferred(read) as Result);
  }

  private write({ documents, run, deleteRun }: Write): boolean {
    if (documents && !documents.every((document) => this.isNextVersion(document))) return false;
    if (run && !this.runs.write(run)) return false;
    documents?.forEach(({ collection, id, version, body }) => {
      if (body === null) this.statements.deleteDocument.run(collection, id);
      else this.statements.writeDocument.run(collection, id, version, body);
    });
    if (deleteRun !== undefined) this.runs.delete(deleteRun);
    return true;
  }

  private isNextVersion({ collection, id, version }: DocumentWrite): boolean {
    return version === (this.statements.readDocumentVersion.get(collection, id)?.version ?? 0) + 1;
  }
}
