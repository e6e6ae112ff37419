import type { Stats } from "node:fs";
import Database from "better-sqlite3";
import { openDatabase } from "./driver";
import { FileWatch, isStillOpen } from "./file-watch";
import { WriterMark } from "./writer-mark";

interface Opened<Prepared> {
  readonly db: Database.Database;
  /** Undefined for a database that has no log. */
  readonly watch: FileWatch | undefined;
  readonly prepared: Prepared;
}

/**
 * A check takes two system calls, so one that has just passed will do to begin with. Nothing is acknowledged
 * on the strength of it.
 */
const FRESH_MS = 0.2;

/** With `synchronous: "normal"` the check is a quarter of a small step, so a file that nobody else has used gets it this often. */
const LENIENT_MS = 1;

const MOST_OPENS = 4;

const allOpen = new Set<DatabaseFile<unknown>>();

/** A connection that opens its file again whenever the process has lost its locks on it. See `FileWatch`. */
export class DatabaseFile<Prepared> {
  private opened: Opened<Prepared> | undefined = undefined;
  private deletedLog: Stats | undefined = undefined;
  private checkedAt = Number.NEGATIVE_INFINITY;
  /** Another connection has written, or the files have been copied. Until then, a write needs no mark. */
  private isShared = false;
  private mark: WriterMark | null | undefined = undefined;
  private isClosed = false;

  /** `prepare` is called for each new connection. */
  constructor(
    private path: string,
    private readonly options: Database.Options,
    private readonly prepare: (db: Database.Database) => Prepared,
    private readonly isLenient = false,
  ) {}

  /** For one synchronous use. */
  current(): Prepared {
    if (performance.now() - this.checkedAt > Math.max(FRESH_MS, this.leewayMs)) this.dropIfUnlocked();
    for (let tries = 1; !this.opened; tries++) {
      this.opened = this.open();
      // A copy that is under way may take the new locks too, before they have been found.
      if (this.opened.watch?.missesLocks && tries < MOST_OPENS) this.drop();
    }
    return this.opened.prepared;
  }

  /** To be called as a write transaction begins, and `endWrite` after it. Throws as SQLite does when it is busy. */
  beginWrite(hasOtherWriters: boolean): void {
    this.isShared ||= hasOtherWriters;
    if (!this.isShared) return;
    if (this.mark === undefined) this.mark = openMark(this.path);
    // If the lock still stands once the mark is set, whoever gets the lock next will see the mark.
    if (this.mark?.set() !== false && this.opened?.watch?.isIntact() !== false) return;
    this.checkedAt = Number.NEGATIVE_INFINITY;
    throw new Database.SqliteError("database is locked", "SQLITE_BUSY");
  }

  endWrite(): void {
    this.mark?.clear();
  }

  /** Throws unless the locks have stood since `current`, as another thread may copy the file meanwhile. */
  confirm(): void {
    if (performance.now() - this.checkedAt >= this.leewayMs) this.dropIfUnlocked();
    if (!this.opened) throw new Error("this process lost its locks on the database, as it does when it copies it");
  }

  close(): void {
    try {
      if (this.opened) this.current();
      const db = this.opened?.db;
      // Node's copyFile never returns if its source shrinks, so the log is left alone while a host may be copying it.
      if (db && !db.readonly) db.pragma(`wal_checkpoint(${isAlone(db) ? "TRUNCATE" : "PASSIVE"})`);
    } catch {
      // The log still holds what was not moved, as on a full disk.
    }
    this.isClosed = true;
    this.drop();
    this.mark?.close();
    this.mark = null;
  }

  private get leewayMs(): number {
    return this.isLenient && !this.isShared ? LENIENT_MS : 0;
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
    const db = openDatabase(this.path, this.options);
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
    this.isShared = true;
    allOpen.delete(this);
    let last: Database.Database | undefined;
    try {
      if (watch) last = openDatabase(this.path, { readonly: true });
      // It then keeps its lock on the file, and fails before it reads the log's index. A newcomer may have emptied
      // that just now, and to read it would kill this process with SIGBUS.
      last?.pragma("locking_mode = exclusive");
      last?.pragma("schema_version");
    } catch {
      // As expected, or the file has gone. Either way no log is deleted.
    }
    db.close();
    last?.close();
    this.deletedLog = watch?.close();
  }
}

function isAlone(db: Database.Database): boolean {
  try {
    db.exec("pragma locking_mode = exclusive; begin immediate; commit");
    return true;
  } catch {
    return false;
  } finally {
    db.exec("pragma locking_mode = normal; select count(*) from sqlite_schema");
  }
}

/** Null if it cannot be opened, as when it is another user's. That must not stop a process that may write the database. */
function openMark(path: string): WriterMark | null {
  try {
    return new WriterMark(path);
  } catch {
    return null;
  }
}
