import { FredicaError } from "@fredica/core";
import type { CompiledQuery } from "kysely";
import type { SqlDialect } from "./dialect";
import { MIGRATIONS } from "./schema";

/** Whether a database at this version needs no migration. Throws if a newer release wrote it. */
export function isCurrentSchema(version: number, place: string, packageName: string): boolean {
  if (version <= MIGRATIONS.length) return version === MIGRATIONS.length;
  const message = `${place} was written by a newer release of Fredica (schema ${version}; this one knows ${MIGRATIONS.length}). Upgrade ${packageName}.`;
  throw new FredicaError("store_incompatible", message, { version });
}

/** The statements that bring a database from a version to the current one. They must run in one transaction. */
export function migrationsFrom(version: number, dialect: SqlDialect): CompiledQuery[] {
  return MIGRATIONS.slice(version)
    .flatMap((migration, done) => [
      ...migration(dialect),
      dialect.db.insertInto("fredica_schema").values({ version: version + done + 1 }),
    ])
    .map((statement) => statement.compile());
}
