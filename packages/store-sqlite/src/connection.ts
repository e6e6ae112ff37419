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
import { pageOfDocuments } from "@fredica/core/internal";
import { type RunListQuery, toLease, topicRange } from "@fredica/store-sql";
import type { Database, Statement, Transaction } from "better-sqlite3";
import type { DatabaseFile } from "./database-file";
import { LockWaiter } from "./lock-waiter";
import { RunTables } from "./run-tables";
import { prepareStatements, type Statements } from "./statements";

/** SQLite cannot tell one process of another's commit, but asking whether there was one takes microseconds. */
const WATCH_INTERVAL_MS = 25;

/** What lasts as long as one SQLite connection does. */
export interface Session {
  readonly statements: Statements;
  readonly runs: RunTables;
  readonly transaction: Transaction<(work: () => unknown) => unknown>;
  /** Gives a number that changes whenever another connection commits. */
  readonly dataVersion: Statement;
  readonly openedAt: unknown;
  /** The data version at the last look for changes. */
  seen?: unknown;
  /** The data version at its last commit, or undefined if its last transaction failed. */
  committedAt?: unknown;
}

export function newSession(db: Database): Session {
  const statements = prepareStatements(db);
  const dataVersion = db.prepare("pragma data_version").pluck();
  return {
    statements,
    runs: new RunTables(db, statements),
    transaction: db.transaction((work) => work()),
    dataVersion,
    openedAt: dataVersion.get(),
  };
}

export class SqliteConnection implements StoreConnection {
  private readonly reads = new LockWaiter();
  private readonly writes = new LockWaiter();
  private readonly watch: NodeJS.Timeout;

  constructor(
    private readonly file: DatabaseFile<Session>,
    onChange: () => void,
  ) {
    const first = file.current();
    first.seen = first.openedAt;
    this.watch = setInterval(() => {
      try {
        const session = file.current();
        const current = session.dataVersion.get();
        if (current !== session.seen) onChange();
        session.seen = current;
      } catch {
        // The next tick asks again, and a lasting fault shows in the engine's own calls.
      }
    }, WATCH_INTERVAL_MS);
  }

  transact(known: readonly RunCursor[], decide: (news: RunNews) => readonly Write[]): Promise<boolean[]> {
    return this.write((session) => {
      const accepted = decide(session.runs.newsSince(known)).map((write) => store(session, write));
      session.runs.flush();
      return accepted;
    });
  }

  readRun(id: string, range: EventRange = {}): Promise<{ run: StoredRun; events: StoredEvent[] } | undefined> {
    return this.snapshot(({ runs }) => runs.read(id, range));
  }

  readRunHeads(ids: readonly string[]): Promise<RunHead[]> {
    const read = ({ runs }: Session): RunHead[] => runs.readHeads(ids);
    // Every wait reads one head, and one statement is from one moment by itself.
    return ids.length === 1 ? this.read(read) : this.snapshot(read);
  }

  listRuns(query: RunListQuery): Promise<Page<StoredRun>> {
    return this.read(({ runs }) => runs.list(query));
  }

  readAgenda(topic: string, limit: number): Promise<AgendaRow[]> {
    return this.read(({ statements }) => statements.readAgenda.all(topic, limit));
  }

  listTopics(prefix: string): Promise<string[]> {
    return this.read(({ statements }) => statements.listTopics.all(...topicRange(prefix)).map(({ topic }) => topic));
  }

  readDocument(collection: string, id: string): Promise<StoredDocument | undefined> {
    return this.read(({ statements }) => statements.readDocument.get(collection, id));
  }

  listDocuments(collection: string, after: string, limit: number, bytes?: number): Promise<StoredDocument[]> {
    return this.read(({ statements }) =>
      pageOfDocuments(statements.listDocuments.iterate(collection, after, limit), bytes),
    );
  }

  acquireLease(durationMs: number, body: string): Promise<number> {
    return this.write(({ statements }) =>
      Number(statements.insertLease.run(Date.now() + durationMs, body).lastInsertRowid),
    );
  }

  renewLease(id: number, durationMs: number): Promise<boolean> {
    return this.write(({ statements }) => statements.renewLease.run(Date.now() + durationMs, id).changes > 0);
  }

  async releaseLease(id: number): Promise<void> {
    await this.write(({ statements }) => statements.deleteLease.run(id));
  }

  async revokeExpiredLeases(): Promise<void> {
    // Time spent waiting for the lock must not count against those who waited for it too.
    const now = Date.now();
    await this.write(({ statements }) => statements.deleteExpiredLeases.run(now));
  }

  listLeases(): Promise<StoredLease[]> {
    return this.read(({ statements }) => statements.listLeases.all(Date.now()).map(toLease));
  }

  async close(): Promise<void> {
    clearInterval(this.watch);
    this.file.close();
  }

  private read<Result>(read: (session: Session) => Result): Promise<Result> {
    return this.reads.whenFree(() => read(this.file.current()));
  }

  private snapshot<Result>(read: (session: Session) => Result): Promise<Result> {
    return this.read((session) => session.transaction.deferred(() => read(session)) as Result);
  }

  private write<Result>(write: (session: Session) => Result): Promise<Result> {
    const { file } = this;
    return this.writes.whenFree(() => {
      const session = file.current();
      let version: unknown;
      const work = (): Result => {
        version = session.dataVersion.get();
        file.beginWrite(version !== session.openedAt);
        if (version !== session.committedAt) session.runs.forget();
        session.committedAt = undefined;
        return write(session);
      };
      let result: Result;
      try {
        // BEGIN IMMEDIATE takes the write lock, so nothing is busy once `write` is called, and it is never called twice.
        result = session.transaction.immediate(work) as Result;
      } finally {
        file.endWrite();
      }
      session.committedAt = version;
      file.confirm();
      return result;
    });
  }
}

function store({ runs, statements }: Session, { documents, run, deleteRun }: Write): boolean {
  const isNextVersion = ({ collection, id, version }: DocumentWrite): boolean =>
    version === (statements.readDocumentVersion.get(collection, id)?.version ?? 0) + 1;
  if (documents && !documents.every(isNextVersion)) return false;
  if (run && !runs.write(run)) return false;
  documents?.forEach(({ collection, id, version, body }) => {
    if (body === null) statements.deleteDocument.run(collection, id);
    else statements.writeDocument.run(collection, id, version, body);
  });
  if (deleteRun !== undefined) runs.delete(deleteRun);
  return true;
}
