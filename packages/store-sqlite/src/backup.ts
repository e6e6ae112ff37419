import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { DatabaseFile } from "./database-file";
import { openDatabase } from "./driver";
import { LockWaiter } from "./lock-waiter";

/** What a copy at this path would replace, or be mixed with when it is opened. */
export function fileInTheWay(target: string): string | undefined {
  if (existsSync(target)) return target;
  return [`${target}-wal`, `${target}-journal`].find((log) => existsSync(log) && statSync(log).size > 0);
}

/** Copies a database as it is now, a few pages at a time. The copy appears whole or not at all. */
export async function copyDatabase(source: string, target: string): Promise<void> {
  const file = new DatabaseFile(source, { readonly: true }, (db) => {
    // Outside a transaction, SQLite would start over at each commit, and never finish the copy of a busy database.
    db.exec("begin; select count(*) from fredica_schema");
    return db;
  });
  const draft = `${target}.${randomUUID()}.part`;
  try {
    const db = await new LockWaiter().whenFree(() => file.current());
    await mkdir(dirname(target), { recursive: true });
    // The folder that kept the database private may not be the copy's.
    await writeFile(draft, "", { mode: 0o600, flag: "wx" });
    await db.backup(draft);
    file.confirm();
    // With no log, it can be read where nothing can be written.
    openDatabase(draft).exec("pragma journal_mode = delete").close();
    await flush(draft, "r+");
    await rename(draft, target);
    if (process.platform !== "win32") await flush(dirname(target), "r");
  } finally {
    file.close();
    if (existsSync(draft)) await rm(draft);
  }
}

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}
