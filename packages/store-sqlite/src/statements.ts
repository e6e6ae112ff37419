import type { RunStatus } from "@fredica/core";
import {
  arg,
  eventId,
  type KeyedHead,
  lastEventOf,
  type Query,
  query,
  runHeads,
  sharedQueries,
  wholeArg,
} from "@fredica/store-sql";
import type { Database, Statement } from "better-sqlite3";
import { sql } from "kysely";
import { sqlite } from "./dialect";

export const MANY_ROWS = 32;

type Text = string | null;
type RunColumns = [id: string, tenant: Text, definition: string, material: Text, status: RunStatus, header: string];

function buildQueries() {
  const { db } = sqlite;
  const id = eventId(arg, wholeArg);
  const event = { id, type: arg, at: arg, node: arg, detail: arg, progress: arg, input: arg, output: arg };
  // Any error undoes the whole transaction, so OR FAIL can spare SQLite the journal that would undo one statement.
  const insertEvents = (rows: number): Query<unknown[], never> =>
    query(
      db
        .insertInto("fredica_events")
        .orFail()
        .values(Array.from({ length: rows }, () => event)),
    );
  return {
    ...sharedQueries(sqlite),
    readHead: query<[id: string], KeyedHead>(runHeads(db).where("run.id", "=", arg)),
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

    insertEvent: insertEvents(1),
    insertTwoEvents: insertEvents(2),
    insertManyEvents: insertEvents(MANY_ROWS),
    deleteEvents: query<[key: number, sameKey: number]>(
      db
        .deleteFrom("fredica_events")
        .where("id", ">", eventId(arg, sql.lit(0)))
        .where("id", "<=", lastEventOf(arg)),
    ),

    clearAgenda: query<[runId: string]>(db.deleteFrom("fredica_agenda").where("run_id", "=", arg)),
    insertAgenda: query<[runId: string, topic: string, rank: number]>(
      db.insertInto("fredica_agenda").values({ run_id: arg, topic: arg, rank: arg }),
    ),

    readDocumentVersion: query<[collection: string, id: string], { version: number }>(
      db.selectFrom("fredica_documents").select("version").where("collection", "=", arg).where("id", "=", arg),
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
  };
}

type Queries = ReturnType<typeof buildQueries>;
export type Statements = {
  [Name in keyof Queries]: Queries[Name] extends Query<infer Args, infer Row> ? Statement<Args, Row> : never;
};

let queries: Queries | undefined;

export function prepareStatements(db: Database): Statements {
  queries ??= buildQueries();
  return Object.fromEntries(Object.entries(queries).map(([name, it]) => [name, db.prepare(it.sql)])) as Statements;
}
