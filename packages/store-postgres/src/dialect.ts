import { createCompiler, type SqlDialect } from "@fredica/store-sql";
import { PostgresAdapter, PostgresQueryCompiler, sql } from "kysely";

export function postgresDialect(schema: string): SqlDialect {
  return {
    db: createCompiler(new PostgresAdapter(), new PostgresQueryCompiler()).withSchema(schema),
    keyType: "bigint",
    nameType: sql`text collate "C"`,
    numbered: (column) => column.generatedByDefaultAsIdentity(),
    runIndexEnd: ["key"],
    // Dead rows slow every look for work, and giving pages back would lock the table.
    agendaOptions: sql`with (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false)`,
    // Machines' clocks differ, so the store passes a time from now.
    leaseTime: (fromNowMs) => sql`(date_part('epoch', now()) * 1000 + ${fromNowMs})`,
  };
}
