import { isCurrentSchema, migrationsFrom } from "@fredica/store-sql";
import type { Database } from "better-sqlite3";
import { sqlite } from "./dialect";

/** The number of migrations that a database has had. */
function readVersion(db: Database): number {
  if (!db.prepare("select 1 from sqlite_schema where name = 'fredica_schema'").get()) return 0;
  return db.prepare("select max(version) from fredica_schema").pluck().get() as number;
}

/** Throws if a newer release wrote it. */
export function isCurrent(db: Database): boolean {
  return isCurrentSchema(readVersion(db), db.name, "@fredica/store-sqlite");
}

export function migrate(db: Database): void {
  // The version is read again under the write lock, as another process may be migrating the same file.
  db.transaction(() => {
    if (isCurrent(db)) return;
    for (const { sql, parameters } of migrationsFrom(readVersion(db), sqlite)) db.prepare(sql).run(parameters);
  }).immediate();
}
