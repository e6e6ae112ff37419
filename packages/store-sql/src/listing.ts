import type { Page, RunFilter, RunStatus, StoredRun } from "@fredica/core";
import { RUN_STATUSES } from "@fredica/core/internal";
import { type CompiledQuery, sql } from "kysely";
import type { SqlDialect } from "./dialect";
import { type KeyedRun, whole, wholeRuns, withoutKey } from "./queries";

export type RunListQuery = RunFilter & { cursor?: string | undefined; limit: number };

/** Every index on runs ends in `status` and `key`, so with one search for each status, no run is passed over. */
export function listRunsQuery({ db }: SqlDialect, query: RunListQuery): CompiledQuery<KeyedRun> {
  const before = Number(query.cursor ?? Number.MAX_SAFE_INTEGER);
  const limit = whole(query.limit + 1);
  const newestOf = (status: RunStatus) => {
    let keys = db.selectFrom("fredica_runs").select("key").where("status", "=", status).where("key", "<", before);
    for (const column of ["material_id", "tenant_id", "workflow_def_id"] as const) {
      const value = query[column];
      if (value !== undefined) keys = keys.where(column, "=", value);
    }
    return sql`select key from ${keys.orderBy("key", "desc").limit(limit)} as newest`;
  };
  const ofEachStatus = sql.join((query.status ? [query.status] : RUN_STATUSES).map(newestOf), sql` union all `);
  return wholeRuns(db)
    .where("key", "in", sql<number>`(${ofEachStatus} order by key desc limit ${limit})`)
    .orderBy("key", "desc")
    .compile() as CompiledQuery<KeyedRun>;
}

/** `rows` are what `listRunsQuery` gave. */
export function toPage(rows: KeyedRun[], limit: number): Page<StoredRun> {
  const page = rows.slice(0, limit);
  return { items: page.map(withoutKey), next_cursor: rows.length > limit ? String(page.at(-1)?.key) : null };
}
