import type { Stats } from "node:fs";
import Database from "better-sqlite3";
import { FileWatch, isStillOpen } from "./file-watch";

interface Opened<Prepared> {
  readonly db: Database.Database;
  /** Undefined for a database that has no log. */
  readonly watch: FileWatch | undefined;
  readonly prepared: Prepared;
}

/**
 * A check costs a twentieth of a small step, so one that has just passed will do to begin with. Nothing is acknowledged
 * on the strength of it.
 */
const FRESH_MS = 0.2;

const allOpen = new Set<DatabaseFile<unknown>>();

/** A connection that opens its file again whenever the process has lost its locks on it. See `FileWatch`. */
export class DatabaseFile<Prepared> {
  private opened: Opened<Prepared> | undefined = undefined;
  private deletedLog: Stats | undefined = undefined;
  private checkedAt = Number.NEGATIVE_INFINITY;
  private isClosed = false;

  /** `prepare` is called for each new connection. */
  constructor(
    private path: string,
    private readonly options: Database.Options,
    private readonly prepare: (db: Database.Database) => Prepared,
  ) {}

  /** For one synchronous use. */
  current(): Prepared {
    if (performance.now() - this.checkedAt > FRESH_MS) this.dropIfUnlocked();
    this.opened ??= this.open();
    return this.opened.prepared;
  }

  /** Throws unless the locks have stood since `current`, as another thread may copy the file meanwhile. */
  confirm(): void {
    this.dropIfUnlocked();
    if (!this.opened)
      throw new Error("this process lost its locks on the database, as it does when it copies the files");
  }

  close(): void {
    this.isClosed = true;
    this.dropIfUnlocked();
    try {
      if (!this.options.readonly) this.opened?.db.pragma("wal_checkpoint(TRUNCATE)");
    } catch {
      // The log still holds what was not moved, as on a full disk.
    }
    this.drop();
  }

  private open(): Opened<Prepared> {
    if (this.isClosed) throw new Error("the store was closed");
    // SQLite shares its locks and the log's index among a process's connections, so all of them must let go first.
    for (const other of allOpen) other.dropIfUnlocked();
    if (this.deletedLog && isStillOpen(this.deletedLog)) {
      throw new Error(
        `another program deleted the log of ${this.path} after this process copied its files. Close the process's other connections to it, and use backup() for copies`,
      );
    }
    this.deletedLog = undefined;
    const db = new Database(this.path, { timeout: 0, ...this.options });
    try {
      const prepared = this.prepare(db);
      // By now the current folder may be another, and a file that has gone must not come back empty.
      this.path = (db.pragma("database_list") as { file: string }[])[0]?.file ?? "";
      this.options.fileMustExist = true;
      // A database that has just been given a log opens it at the next read.
      db.pragma("schema_version");
      const watch = db.pragma("journal_mode", { simple: true }) === "wal" ? new FileWatch(this.path) : undefined;
      allOpen.add(this);
      return { db, watch, prepared };
    } catch (error) {
      db.close();
      throw error;
    }
  }

  private dropIfUnlocked(): void {
    if (this.opened?.watch?.isIntact() === false) this.drop();
    else this.checkedAt = performance.now();
  }

  /**
   * The last connection to close deletes the log, and may be wrong that it is the last: see `FileWatch`. One that is
   * read-only cannot, so it stays open a moment longer.
   */
  private drop(): void {
    if (!this.opened) return;
    const { db, watch } = this.opened;
    this.opened = undefined;
    allOpen.delete(this);
    let last: Database.Database | undefined;
    try {
      if (watch) last = new Database(this.path, { readonly: true, timeout: 0 });
      last?.pragma("schema_version");
    } catch {
      // The file has gone, or the log is not the one that this process knows. Either way no log is deleted.
    }
    db.close();
    last?.close();
    this.deletedLog = watch?.close();
  }
}
