import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { FredicaError, type Store, type StoreConnection } from "@fredica/core";
import Database from "better-sqlite3";
import { SqliteConnection } from "./connection";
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
    let db: Database.Database | undefined;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      const opened = new Database(this.path, { timeout: 0 });
      db = opened;
      return await new LockWaiter().whenFree(() => this.connect(opened, onChange));
    } catch (cause) {
      db?.close();
      if (cause instanceof FredicaError) throw cause;
      const message = `Cannot open the SQLite database ${this.path}: ${(cause as Error).message}`;
      throw new FredicaError("store_unavailable", message, { path: this.path }, { cause });
    }
  }

  private connect(db: Database.Database, onChange: () => void): StoreConnection {
    // First, so that a file from a newer release is refused before anything is written to it.
    const isMigrated = isCurrent(db);
    db.pragma("journal_mode = WAL");
    db.pragma(`synchronous = ${this.synchronous}`);
    // On macOS a plain fsync does not reach the disk.
    if (this.synchronous === "full") db.pragma("fullfsync = ON");
    // SQLite's own default, in KiB. The driver's is eight times that, and fills with events that are seldom read again.
    db.pragma("cache_size = -2000");
    if (!isMigrated) migrate(db);
    return new SqliteConnection(db, onChange);
  }
}
