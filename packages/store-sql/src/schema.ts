import type { RunStatus } from "@fredica/core";
import type { Compilable, Generated } from "kysely";
import type { SqlDialect } from "./dialect";

/** The prefix lets the tables share a database with the host's own. */
export interface Tables {
  fredica_schema: { version: number };
  fredica_runs: {
    key: Generated<number>;
    id: string;
    tenant_id: string | null;
    workflow_def_id: string;
    material_id: string | null;
    status: RunStatus;
    header: string;
  };
  fredica_events: {
    /** The run's key in the high bits and `seq` in the low, so that one B-tree keeps each run's events together. */
    id: number;
    type: string;
    at: number;
    node: string | null;
    detail: string | null;
    /** On the last event of each write. Keeping it here spares each step an update of its run. */
    progress: string | null;
    input: string | null;
    output: string | null;
  };
  fredica_agenda: { run_id: string; topic: string; rank: number };
  fredica_documents: { collection: string; id: string; version: number; body: string };
  fredica_leases: { id: Generated<number>; expires_at: number; body: string };
}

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
];
