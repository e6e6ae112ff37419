import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { FredicaError, type Store, type StoreConnection } from "@fredica/core";
import type { Database } from "better-sqlite3";
import { copyDatabase, fileInTheWay } from "./backup";
import { newSession, type Session, SqliteConnection } from "./connection";
import { DatabaseFile } from "./database-file";
import { LockWaiter } from "./lock-waiter";
import { isCurrent, migrate } from "./migrate";

export interface SqliteStoreOptions {
  /** The database file, on a local disk. It and its folder are made if need be. Several processes may share it. */
  path: string;
  /**
   * Default "full": what was acknowledged survives a power cut. "normal" waits for the disk less often and survives
   * any crash of the process, but a power cut can undo the last commits, and their tasks then run again.
   */
  synchronous?: "full" | "normal";
}

export class SqliteStore implements Store {
  private readonly path: string;
  private readonly synchronous: "full" | "normal";

  constructor(options: SqliteStoreOptions) {
    const { path, synchronous = "full" } = options ?? {};
    if (typeof path !== "string" || path.trim() === "") {
      throw new FredicaError(
        "invalid_options",
        'SqliteStore needs a path, as in new SqliteStore({ path: "fredica.db" }).',
      );
    }
    if (synchronous !== "full" && synchronous !== "normal") {
      throw new FredicaError("invalid_options", 'SqliteStore: synchronous must be "full" or "normal".');
    }
    this.path = path;
    this.synchronous = synchronous;
  }

  async open(onChange: () => void): Promise<StoreConnection> {
    const file = new DatabaseFile(this.path, {}, (db) => this.prepare(db), this.synchronous === "normal");
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      return await new LockWaiter().whenFree(() => new SqliteConnection(file, onChange));
    } catch (cause) {
      file.close();
      throw this.failure("open", cause);
    }
  }

  /**
   * Writes a copy of the database, as it is at this moment, to a new file that only its owner can read. Engines may be
   * working on it or not. To restore it, give the copy's path to a store.
   *
   * @example
   * await store.backup(`backups/${Date.now()}.db`);
   */
  async backup(path: string): Promise<void> {
    if (typeof path !== "string" || path.trim() === "") {
      throw new FredicaError("invalid_options", 'backup needs the path of a new file, as in backup("copy.db").');
    }
    const target = resolve(path);
    const taken = fileInTheWay(target);
    if (taken) {
      const message = `${taken} exists, and a backup replaces nothing. Give the path of a new file.`;
      throw new FredicaError("invalid_options", message, { path: taken });
    }
    await copyDatabase(this.path, target).catch((cause) => Promise.reject(this.failure("back up", cause)));
  }

  private failure(action: string, cause: unknown): Error {
    if (cause instanceof FredicaError) return cause;
    const message = `Cannot ${action} the SQLite database ${this.path}: ${(cause as Error).message}`;
    return new FredicaError("store_unavailable", message, { path: this.path }, { cause });
  }

  private prepare(db: Database): Session {
    // First, so that a file from a newer release is refused before anything is written to it.
    const isMigrated = isCurrent(db);
    db.pragma("journal_mode = WAL");
    db.pragma(`synchronous = ${this.synchronous}`);
    // On macOS a plain fsync does not reach the disk.
    if (this.synchronous === "full") db.pragma("fullfsync = ON");
    // SQLite's own default, in KiB. The driver's is eight times that, and fills with events that are seldom read again.
    db.pragma("cache_size = -2000");
    if (!isMigrated) migrate(db);
    return newSession(db);
  }
}
