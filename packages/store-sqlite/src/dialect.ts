import { createCompiler, type SqlDialect } from "@fredica/store-sql";
import { SqliteAdapter, SqliteQueryCompiler, sql } from "kysely";

export const sqlite: SqlDialect = {
  db: createCompiler(new SqliteAdapter(), new SqliteQueryCompiler()),
  // An integer primary key is the table's rowid, in which every index ends.
  keyType: "integer",
  runIndexEnd: [],
  nameType: "text",
  numbered: (column, isNeverReused) => (isNeverReused ? column.autoIncrement() : column),
  agendaOptions: sql`without rowid`,
  // The processes that share a file share a clock too, so they pass the time itself.
  leaseTime: (unixMs) => unixMs,
};
