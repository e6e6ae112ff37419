import type { AgendaRow, RunFilter, RunHead, RunStatus, StoredDocument, StoredEvent, StoredRun } from "@fredica/core";
import { type Compilable, type Expression, type Kysely, type RawBuilder, sql } from "kysely";
import { SEQ_BITS, type Tables } from "./schema";

/** SQL that is compiled once. `Args` are its placeholders in the order that they appear. */
export interface Query<Args extends unknown[], Row> {
  readonly sql: string;
  readonly types?: { args: Args; row: Row };
}

/** `key` is the number that a run's events are filed under. */
export type KeyedHead = RunHead & { key: number };
export type KeyedRun = StoredRun & { key: number };
type Text = string | null;
type Range = [key: number, after: number, sameKey: number, limit: number];
type RunColumns = [id: string, tenant: Text, definition: string, material: Text, status: RunStatus, header: string];
type EventColumns = [type: string, at: number, node: Text, detail: Text, progress: Text, input: Text, output: Text];

const arg = sql.val(0) as RawBuilder<never>;
const highestSeq = sql.lit(2 ** SEQ_BITS - 1);
const firstEventOf = (key: Expression<number>): RawBuilder<number> => sql`(${key} << ${sql.lit(SEQ_BITS)})`;
const lastEventOf = (key: Expression<number>): RawBuilder<number> => sql`(${firstEventOf(key)} + ${highestSeq})`;
const eventId = sql<number>`(${firstEventOf(arg)} + cast(${arg} as bigint))`;
const eventSeq = sql<number>`event.id & ${highestSeq}`.as("seq");

function query<Args extends unknown[], Row = never>(builder: Compilable): Query<Args, Row> {
  return { sql: builder.compile().sql };
}

export type Queries = ReturnType<typeof buildQueries>;

export function buildQueries(db: Kysely<Tables>) {
  const events = db
    .selectFrom("fredica_events as event")
    .select([eventSeq, "type", "at", "node", "detail"])
    .where("id", ">", eventId)
    .where("id", "<=", lastEventOf(arg))
    .orderBy("id")
    .limit(arg);
  const newestEvent = db
    .selectFrom("fredica_events")
    .select(({ fn }) => fn.max("id").as("id"))
    .where("id", "<=", lastEventOf(sql.ref("run.key")));
  const runs = db
    .selectFrom("fredica_runs as run")
    .innerJoin("fredica_events as event", (join) => join.on("event.id", "=", newestEvent))
    .select(["run.id", eventSeq]);
  const heads = runs.select(["key", "status", "tenant_id"]);
  const wholeRuns = heads.select(["workflow_def_id", "material_id", "header", "progress"]);
  const documents = db.selectFrom("fredica_documents").where("collection", "=", arg);

  return {
    readHead: query<[id: string], KeyedHead>(heads.where("run.id", "=", arg)),
    readRun: query<[id: string], KeyedRun>(wholeRuns.where("run.id", "=", arg)),
    readRunByKey: query<[key: number], KeyedRun>(wholeRuns.where("key", "=", arg)),
    insertRun: query<RunColumns>(
      db
        .insertInto("fredica_runs")
        .values({ id: arg, tenant_id: arg, workflow_def_id: arg, material_id: arg, status: arg, header: arg })
        .onConflict((conflict) => conflict.column("id").doNothing()),
    ),
    setStatus: query<[status: RunStatus, key: number]>(
      db.updateTable("fredica_runs").set({ status: arg }).where("key", "=", arg),
    ),
    deleteRun: query<[key: number]>(db.deleteFrom("fredica_runs").where("key", "=", arg)),

    readEvents: query<Range, StoredEvent>(events.select(["input", "output"])),
    readLightEvents: query<Range, StoredEvent>(events.select([sql`null`.as("input"), sql`null`.as("output")])),
    insertEvent: query<[key: number, seq: number, ...EventColumns]>(
      db
        .insertInto("fredica_events")
        .values({ id: eventId, type: arg, at: arg, node: arg, detail: arg, progress: arg, input: arg, output: arg }),
    ),
    deleteEvents: query<[key: number, sameKey: number]>(
      db.deleteFrom("fredica_events").where("id", ">=", firstEventOf(arg)).where("id", "<=", lastEventOf(arg)),
    ),

    readAgenda: query<[topic: string, limit: number], AgendaRow>(
      runs
        .innerJoin("fredica_agenda", "run_id", "run.id")
        .select("rank")
        .where("topic", "=", arg)
        .orderBy("rank")
        .orderBy("run_id")
        .limit(arg),
    ),
    listTopics: query<[from: string, until: string], { topic: string }>(
      db.selectFrom("fredica_agenda").select("topic").distinct().where("topic", ">=", arg).where("topic", "<", arg),
    ),
    clearAgenda: query<[runId: string]>(db.deleteFrom("fredica_agenda").where("run_id", "=", arg)),
    insertAgenda: query<[runId: string, topic: string, rank: number]>(
      db.insertInto("fredica_agenda").values({ run_id: arg, topic: arg, rank: arg }),
    ),

    readDocument: query<[collection: string, id: string], StoredDocument>(documents.where("id", "=", arg).selectAll()),
    readDocumentVersion: query<[collection: string, id: string], { version: number }>(
      documents.where("id", "=", arg).select("version"),
    ),
    listDocuments: query<[collection: string, after: string, limit: number], StoredDocument>(
      documents.where("id", ">", arg).selectAll().orderBy("id").limit(arg),
    ),
    writeDocument: query<[collection: string, id: string, version: number, body: string]>(
      db
        .insertInto("fredica_documents")
        .values({ collection: arg, id: arg, version: arg, body: arg })
        .onConflict((conflict) =>
          conflict
            .columns(["collection", "id"])
            .doUpdateSet(({ ref }) => ({ version: ref("excluded.version"), body: ref("excluded.body") })),
        ),
    ),
    deleteDocument: query<[collection: string, id: string]>(
      db.deleteFrom("fredica_documents").where("collection", "=", arg).where("id", "=", arg),
    ),

    insertLease: query<[expiresAt: number, body: string]>(
      db.insertInto("fredica_leases").values({ expires_at: arg, body: arg }),
    ),
    renewLease: query<[expiresAt: number, id: number]>(
      db.updateTable("fredica_leases").set({ expires_at: arg }).where("id", "=", arg),
    ),
    deleteLease: query<[id: number]>(db.deleteFrom("fredica_leases").where("id", "=", arg)),
    deleteExpiredLeases: query<[now: number]>(db.deleteFrom("fredica_leases").where("expires_at", "<=", arg)),
    listLeases: query<[], { id: number; expires_at: number; body: string }>(
      db.selectFrom("fredica_leases").selectAll().orderBy("id"),
    ),
  };
}

/** The newest runs of one status before a key. Every index ends in `status` and `key`, so no run is passed over. */
export function listRunsQuery(
  db: Kysely<Tables>,
  filter: RunFilter,
  status: RunStatus,
  before: number,
  limit: number,
): Compilable {
  let runs = db.selectFrom("fredica_runs").select("key").where("status", "=", status).where("key", "<", before);
  for (const column of ["material_id", "tenant_id", "workflow_def_id"] as const) {
    const value = filter[column];
    if (value !== undefined) runs = runs.where(column, "=", value);
  }
  return runs.orderBy("key", "desc").limit(limit);
}
