import { type Compilable, sql } from "kysely";
import type { SqlDialect } from "./dialect";

export const SEQ_BITS = 28;

/** A database's version is the number of these that it has had. Released ones never change: add another. */
export const MIGRATIONS: readonly ((dialect: SqlDialect) => Compilable[])[] = [
  ({ db: { schema }, keyType, nameType, numbered, runIndexEnd, agendaOptions }) => [
    schema.createTable("fredica_schema").addColumn("version", "integer", (column) => column.primaryKey()),
    schema
      .createTable("fredica_runs")
      .addColumn("key", keyType, (column) => numbered(column.primaryKey(), false))
      .addColumn("id", nameType, (column) => column.notNull().unique())
      .addColumn("tenant_id", nameType)
      .addColumn("workflow_def_id", nameType, (column) => column.notNull())
      .addColumn("material_id", nameType)
      .addColumn("status", nameType, (column) => column.notNull())
      .addColumn("header", "text", (column) => column.notNull()),
    schema
      .createIndex("fredica_runs_by_status")
      .on("fredica_runs")
      .columns(["status", ...runIndexEnd]),
    schema
      .createIndex("fredica_runs_by_definition")
      .on("fredica_runs")
      .columns(["workflow_def_id", "status", ...runIndexEnd]),
    schema
      .createIndex("fredica_runs_by_tenant")
      .on("fredica_runs")
      .columns(["tenant_id", "status", ...runIndexEnd])
      .where("tenant_id", "is not", null),
    schema
      .createIndex("fredica_runs_by_material")
      .on("fredica_runs")
      .columns(["material_id", "status", ...runIndexEnd])
      .where("material_id", "is not", null),
    // The large columns come last, so that reading the others never touches their pages.
    schema
      .createTable("fredica_events")
      .addColumn("id", keyType, (column) => column.primaryKey())
      .addColumn("type", "text", (column) => column.notNull())
      .addColumn("at", "double precision", (column) => column.notNull())
      .addColumn("node", "text")
      .addColumn("detail", "text")
      .addColumn("progress", "text")
      .addColumn("input", "text")
      .addColumn("output", "text"),
    schema
      .createTable("fredica_agenda")
      .addColumn("run_id", nameType)
      .addColumn("topic", nameType)
      .addColumn("rank", "double precision")
      .addPrimaryKeyConstraint("fredica_agenda_key", ["run_id", "topic", "rank"])
      .modifyEnd(agendaOptions),
    schema.createIndex("fredica_agenda_in_order").on("fredica_agenda").columns(["topic", "rank", "run_id"]),
    schema
      .createTable("fredica_documents")
      .addColumn("collection", nameType, (column) => column.notNull())
      .addColumn("id", nameType, (column) => column.notNull())
      .addColumn("version", "bigint", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("fredica_documents_key", ["collection", "id"]),
    schema
      .createTable("fredica_leases")
      .addColumn("id", keyType, (column) => numbered(column.primaryKey(), true))
      .addColumn("expires_at", "double precision", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull()),
  ],
  // The command had kept its runs apart by itself. Each now has an owner, whose key is the id of the record that it had.
  ({ db }) => {
    const records = db.selectFrom("fredica_documents").select("id").where("collection", "=", "cli_run_owners");
    const ended = db
      .selectFrom("fredica_runs")
      .select("id")
      .where("status", "in", ["completed", "failed", "cancelled"]);
    return [
      db
        .updateTable("fredica_runs")
        .set({ header: sql`'{"owner":"' || id || '",' || substr(header, 2)` })
        .where("id", "in", records),
      db.updateTable("fredica_agenda").set({ topic: "owned" }).where("topic", "=", "command/due"),
      db
        .updateTable("fredica_agenda")
        .set({ topic: sql`substr(topic, 9) || ${"\n"} || run_id` })
        .where(sql`substr(topic, 1, 8)`, "=", "command/"),
      // No process has a run that has ended. Of two equal keys, JSON.parse takes the last.
      db
        .updateTable("fredica_documents")
        .set({ body: sql`substr(body, 1, length(body) - 1) || ',"pid":null}'` })
        .where("collection", "=", "cli_run_owners")
        .where("id", "in", ended),
    ];
  },
];
