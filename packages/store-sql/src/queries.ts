import type { AgendaRow, RunHead, StoredDocument, StoredEvent, StoredLease, StoredRun } from "@fredica/core";
import { type Compilable, type Expression, type Kysely, type RawBuilder, sql } from "kysely";
import type { SqlDialect } from "./dialect";
import { SEQ_BITS } from "./schema";
import type { Tables } from "./tables";

/** SQL that is compiled once. `Args` are its placeholders in the order that they appear. */
export interface Query<Args extends unknown[], Row> {
  readonly sql: string;
  readonly types?: { args: Args; row: Row };
}

export function query<Args extends unknown[], Row = never>(builder: Compilable): Query<Args, Row> {
  return { sql: builder.compile().sql };
}

/** `key` is the number that a run's events are filed under. */
export type KeyedHead = RunHead & { key: number };
export type KeyedRun = StoredRun & { key: number };
export type Range = [id: string, after: number, sameId: string, limit: number];

export function withoutKey<Row extends { key: number }>({ key: _, ...row }: Row): Omit<Row, "key"> {
  return row;
}

type LeaseRow = { id: number; body: string; left_ms: number };
export const toLease = ({ id, body, left_ms }: LeaseRow): StoredLease => ({ id, body, expired: left_ms <= 0 });

/** A placeholder. */
export const arg = sql.val(0) as RawBuilder<never>;
/** As a bare LIMIT, a placeholder would make SQLite prepare its statement again for each call. */
export const whole = (value: unknown): RawBuilder<number> => sql`cast(${value} as bigint)`;
export const wholeArg = whole(arg);
const highestSeq = sql.lit(2 ** SEQ_BITS - 1);
export const eventId = (key: Expression<number>, seq: Expression<number>): RawBuilder<number> =>
  sql`((${key} << ${sql.lit(SEQ_BITS)}) + ${seq})`;
export const lastEventOf = (key: Expression<number>): RawBuilder<number> => eventId(key, highestSeq);
export const eventSeq = sql<number>`event.id & ${highestSeq}`.as("seq");

// Subqueries, where a join would let a planner that takes the events for few read all of them.
function ofNewestEvent(db: Kysely<Tables>, field: Expression<unknown>): Expression<unknown> {
  return db
    .selectFrom("fredica_events as event")
    .select(sql`${field}`.as("field"))
    .where("event.id", "<=", lastEventOf(sql.ref("run.key")))
    .orderBy("event.id", "desc")
    .limit(sql.lit(1));
}

const newestSeq = (db: Kysely<Tables>) => sql`${ofNewestEvent(db, eventSeq.expression)}`.as("seq");

export const runHeads = (db: Kysely<Tables>) =>
  db.selectFrom("fredica_runs as run").select(["id", "key", "status", "tenant_id", newestSeq(db)]);
export const wholeRuns = (db: Kysely<Tables>) =>
  runHeads(db)
    .select(["workflow_def_id", "material_id", "header"])
    .select(sql`${ofNewestEvent(db, sql.ref("progress"))}`.as("progress"));

/** The arguments of `listTopics`. */
export const topicRange = (prefix: string): [string, string] => [prefix, `${prefix}\u{10ffff}`];

/** The reads that may be large. Each store has its own way to end them at a number of bytes. */
export function pagesOf(db: Kysely<Tables>) {
  const key = sql<number>`${db.selectFrom("fredica_runs as run").select("key").where("run.id", "=", arg)}`;
  const events = db
    .selectFrom("fredica_events as event")
    .select([eventSeq, "type", "at", "node", "detail"])
    .where("id", ">", eventId(key, wholeArg))
    .where("id", "<=", lastEventOf(key))
    .orderBy("id")
    .limit(wholeArg);
  return {
    events: events.select(["input", "output"]),
    lightEvents: events.select([sql`null`.as("input"), sql`null`.as("output")]),
    documents: db
      .selectFrom("fredica_documents")
      .selectAll()
      .where("collection", "=", arg)
      .where("id", ">", arg)
      .orderBy("id")
      .limit(wholeArg),
  };
}

/** What every SQL store runs alike. Each adds its own writes of runs and documents, which suit how it locks. */
export function sharedQueries({ db, leaseTime }: SqlDialect) {
  const pages = pagesOf(db);
  const documents = db.selectFrom("fredica_documents").selectAll().where("collection", "=", arg);
  const time = leaseTime(arg);

  return {
    readRun: query<[id: string], KeyedRun>(wholeRuns(db).where("run.id", "=", arg)),
    readEvents: query<Range, StoredEvent>(pages.events),
    readLightEvents: query<Range, StoredEvent>(pages.lightEvents),

    readAgenda: query<[topic: string, limit: number], AgendaRow>(
      db
        .selectFrom("fredica_agenda")
        .select(["run_id as id", "rank"])
        .select(({ selectFrom }) =>
          selectFrom("fredica_runs as run").select(newestSeq(db)).whereRef("run.id", "=", "run_id").as("seq"),
        )
        .where("topic", "=", arg)
        .orderBy("rank")
        .orderBy("run_id")
        .limit(wholeArg),
    ),
    listTopics: query<[from: string, until: string], { topic: string }>(
      db.selectFrom("fredica_agenda").select("topic").distinct().where("topic", ">=", arg).where("topic", "<", arg),
    ),

    readDocument: query<[collection: string, id: string], StoredDocument>(documents.where("id", "=", arg)),
    listDocuments: query<[collection: string, after: string, limit: number], StoredDocument>(pages.documents),

    insertLease: query<[expiry: number, body: string], { id: number }>(
      db.insertInto("fredica_leases").values({ expires_at: time, body: arg }).returning("id"),
    ),
    renewLease: query<[expiry: number, id: number], { id: number }>(
      db.updateTable("fredica_leases").set({ expires_at: time }).where("id", "=", arg).returning("id"),
    ),
    deleteLease: query<[id: number]>(db.deleteFrom("fredica_leases").where("id", "=", arg)),
    deleteExpiredLeases: query<[now: number]>(db.deleteFrom("fredica_leases").where("expires_at", "<=", time)),
    listLeases: query<[now: number], LeaseRow>(
      db
        .selectFrom("fredica_leases")
        .select(["id", "body", sql`expires_at - ${time}`.as("left_ms")])
        .orderBy("id"),
    ),
  };
}
