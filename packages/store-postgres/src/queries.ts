import type { RunStatus, StoredDocument, StoredEvent } from "@fredica/core";
import {
  arg,
  eventId,
  eventSeq,
  type KeyedHead,
  lastEventOf,
  pagesOf,
  type Query,
  query,
  type Range,
  runHeads,
  type SqlDialect,
  sharedQueries,
  type Tables,
  wholeArg,
} from "@fredica/store-sql";
import { type Expression, type RawBuilder, sql } from "kysely";
import { prepare } from "./calls";
import type { Columns } from "./columns";

type Text = string | null;

export type NewRunRow = [id: string, tenant: Text, definition: string, material: Text, RunStatus, header: string];
export type EventRow = [key: number, seq: number, type: string, at: number, Text, Text, Text, Text, Text];
export type AgendaRow = [runId: string, topic: string, rank: number];
export type DocumentRow = [collection: string, id: string, version: number, body: Text];
export interface LockedRun {
  readonly id: string;
  readonly key: number;
  readonly status: RunStatus;
}

const arrays = (types: string): RawBuilder<unknown> =>
  sql`unnest(${sql.join(types.split(" ").map((type) => sql`${arg}::${sql.raw(type)}[]`))})`;

/** Ends the rows with the one that brings `texts` to as many bytes as a last argument says. A length reads no text. */
function withinBytes(rows: Expression<unknown>, order: string, others: string, texts: string[]): RawBuilder<unknown> {
  const size = sql.raw(texts.map((column) => `coalesce(octet_length(${column}), 0)`).join(" + "));
  return sql`
    select ${sql.raw(`${others}, ${texts}`)} from (
      select *, sum(${size}) over (order by ${sql.ref(order)} rows between unbounded preceding and 1 preceding) as earlier
      from ${rows} as page
    ) as measured where coalesce(earlier, 0) < ${wholeArg} order by ${sql.ref(order)}`;
}

export type Queries = ReturnType<typeof buildQueries>;

/**
 * Each statement takes all the rows of a transaction, and locks them in a fixed order. None joins a table freely, and
 * each search fits only one index, so a plan that was made for an empty table suits a full one (see database.ts).
 */
export function buildQueries(dialect: SqlDialect, schema: string) {
  const { db } = dialect;
  const raw = <Args extends unknown[], Row = never>(text: RawBuilder<unknown>): Query<Args, Row> => ({
    sql: text.compile(db).sql,
  });
  const table = (name: keyof Tables) => sql.id(schema, name);
  const runs = table("fredica_runs");
  const events = table("fredica_events");
  const agenda = table("fredica_agenda");
  const documents = table("fredica_documents");
  const key = sql.ref<number>("key");

  const pages = pagesOf(db);
  const eventPage = (rows: Expression<unknown>) =>
    raw<[...Range, bytes: number], StoredEvent>(
      withinBytes(rows, "seq", "seq, type, at, node", ["detail", "input", "output"]),
    );

  return prepare({
    ...sharedQueries(dialect),
    readEvents: eventPage(pages.events),
    readLightEvents: eventPage(pages.lightEvents),
    listDocuments: raw<[collection: string, after: string, limit: number, bytes: number], StoredDocument>(
      withinBytes(pages.documents, "id", "collection, id, version", ["body"]),
    ),
    readHeads: query<[ids: readonly string[]], KeyedHead>(runHeads(db).where("run.id", "=", sql<string>`any(${arg})`)),

    lockRuns: raw<[ids: string[]], LockedRun>(sql`
      select id, key, status from ${runs} where id = any(${arg}) order by id for update`),
    // A statement of its own, as it must see what was committed while the one before it waited for its locks.
    readNews: raw<Columns<[id: string, seq: number]>, StoredEvent & { run_id: string }>(sql`
      select known.id as run_id, ${eventSeq}, type, at, node, detail, input, output
      from ${arrays("text int8")} as known (id, seq),
        lateral (select key from ${runs} where id = known.id offset 0) as run,
        lateral (
          select * from ${events} where id > ${eventId(key, sql.ref("known.seq"))} and id <= ${lastEventOf(key)} order by id
        ) as event`),

    takeTurns: raw<[names: string[]]>(sql`
      select pg_advisory_xact_lock(hashtext(${sql.lit(schema)}), turn)
      from unnest(array(select hashtext(name) from unnest(${arg}::text[]) as name order by 1)) as turn`),

    // Keys are drawn in the order of the writes, and the rows go in by id, as a taken id is waited for like a lock.
    insertRuns: raw<Columns<NewRunRow>, LockedRun>(sql`
      with numbered as materialized (
        select nextval(${sql.lit(sql.id(schema, "fredica_runs_key_seq").compile(db).sql)}) as key, *
        from ${arrays("text text text text text text")} as given (id, tenant_id, workflow_def_id, material_id, status, header)
      )
      insert into ${runs} (key, id, tenant_id, workflow_def_id, material_id, status, header)
      select * from numbered order by id collate "C"
      on conflict (id) do nothing returning id, key, status`),
    insertEvents: raw<Columns<EventRow>>(sql`
      insert into ${events} (id, type, at, node, detail, progress, input, output)
      select ${eventId(key, sql.ref("seq"))}, type, at, node, detail, progress, input, output
      from ${arrays("int8 int8 text float8 text text text text text")}
        as given (key, seq, type, at, node, detail, progress, input, output)`),
    setStatuses: raw<Columns<[id: string, RunStatus]>>(sql`
      with given as (select ${arg}::text[] as ids, ${arg}::text[] as statuses)
      update ${runs} set status = (select statuses[array_position(ids, id)] from given)
      where id = any((select ids from given)::text[])`),
    // Entries that stay are left alone, as each row that is written leaves a dead one behind.
    replaceAgendas: raw<[...Columns<AgendaRow>, runIds: string[]]>(sql`
      with given (run_id, topic, rank) as (select * from ${arrays("text text float8")}),
      cleared as (
        delete from ${agenda} where ctid = any(array(
          select ctid from ${agenda}
          where run_id = any(${arg}) and (run_id, topic, rank) not in (select * from given) order by run_id
        ))
      )
      insert into ${agenda} (run_id, topic, rank) select * from given on conflict do nothing`),
    deleteRuns: raw<[ids: string[]]>(sql`
      with gone as (delete from ${runs} where id = any(${arg}) returning key)
      delete from ${events} where ctid = any(array(
        select event.ctid from gone, lateral (
          select ctid from ${events} where id > ${eventId(key, sql.lit(0))} and id <= ${lastEventOf(key)} offset 0
        ) as event
      ))`),

    // A document that does not exist has no row to lock, so it gets one at version 0, which never outlives the transaction.
    lockDocuments: raw<
      Columns<[collection: string, id: string]>,
      { collection: string; id: string; version: number }
    >(sql`
      insert into ${documents} as document (collection, id, version, body)
      select collection, id, 0, '' from ${arrays("text text")} as given (collection, id)
      order by collection collate "C", id collate "C"
      on conflict (collection, id) do update set version = document.version returning collection, id, version`),
    writeDocuments: raw<Columns<DocumentRow>>(sql`
      with given (collection, id, version, body) as (select * from ${arrays("text text int8 text")}),
      removed as (
        delete from ${documents} where ctid = any(array(
          select document.ctid from given, lateral (
            select ctid from ${documents} where collection = given.collection and id = given.id offset 0
          ) as document where given.body is null
        ))
      )
      insert into ${documents} (collection, id, version, body) select * from given where body is not null
      on conflict (collection, id) do update set version = excluded.version, body = excluded.body`),
  });
}
