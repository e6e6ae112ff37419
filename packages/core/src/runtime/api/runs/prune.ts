import * as z from "zod";
import { FredicaError } from "../../../model/errors";
import { isObject } from "../../../model/json";
import { identifierSchema } from "../../../model/nodes/fields";
import { hasEnded } from "../../../model/run";
import { nextTurn } from "../../ports/clock";
import type { RunCursor, StoreConnection, StoredDocument } from "../../ports/store";
import { documentsIn, removeAll, splitTenantKey, upkeepPrefix } from "../../records/collections";
import { RECEIPTS, type StoredReceipt } from "../../records/receipts";
import { writeOptionsSchema } from "../../records/request-checks";
import { activeRunFrom, RESUMES, type ResumeMark } from "../../records/runs/resumes";
import { decodeHeader, decodeSummary } from "../../records/runs/run-codec";
import type { ScheduleSlot } from "../../services/schedules/schedule";
import { HISTORY, historyOwner } from "../../services/schedules/schedule-record";
import { checkCall } from "../check-call";
import type { Parts } from "../start";
import { outlastShares } from "./outlast-shares";

const PAGE_SIZE = 200;
/** Bounds a transaction, so that the runs which are active wait for none for long. */
const MOST_EVENTS_AT_ONCE = 2000;
/** A second resume that had read the run before it was deleted must still meet the first one's mark. */
const RESUME_MARK_MS = 3_600_000;

const duration = z.number().nonnegative().nullish();

export const pruneSchema = writeOptionsSchema.extend({
  /** Spares the runs that ended less than this long ago. */
  older_than_ms: duration,
  /** Spares this many of the newest ended runs of each workflow. */
  keep_last: z.int().nonnegative().nullish(),
  workflow_def_id: identifierSchema.nullish(),
  /** Forgets each `request_id` that is this old, unless its run still exists. Sent again, it is then a new request. */
  forget_requests_after_ms: duration,
});

export type PruneRequest = z.infer<typeof pruneSchema>;

export interface PruneResult {
  /** How many runs. */
  deleted: number;
}

type PruneParts = Pick<Parts, "store" | "clock" | "loader" | "hub" | "receipts">;

/** Asked about the members of each group from the newest to the oldest, with the time of each in Unix seconds. */
type Verdict = (group: string, at: number) => boolean;

export async function pruneRuns(parts: PruneParts, tenantId: string | null, given: PruneRequest): Promise<PruneResult> {
  checkCall("runs.prune", pruneSchema, given);
  const { request_id, ...request } = given;
  const forgetAfterMs = request.forget_requests_after_ms ?? undefined;
  const hasRule = typeof (request.older_than_ms ?? request.keep_last) === "number";
  if (!hasRule && forgetAfterMs === undefined) {
    throw new FredicaError("invalid_request", "runs.prune: give older_than_ms, keep_last or both.");
  }
  return parts.receipts.finish(tenantId, request_id, ["runs.prune", request], async () => {
    const now = parts.clock.now();
    const deleted = hasRule ? await deleteRuns(parts, tenantId, request, now) : 0;
    if (hasRule) await deleteHistory(parts, tenantId, request, now);
    await sweep(parts, tenantId, RESUMES, now - RESUME_MARK_MS, (mark) => readMark(parts.store, mark));
    if (forgetAfterMs !== undefined) await sweep(parts, tenantId, RECEIPTS, now - forgetAfterMs, readReceipt);
    return { deleted };
  });
}

function verdictOf({ older_than_ms, keep_last }: PruneRequest, now: number): Verdict {
  const counts = new Map<string, number>();
  return (group, at) => {
    const newer = counts.get(group) ?? 0;
    counts.set(group, newer + 1);
    return newer >= (keep_last ?? 0) && (!older_than_ms || Math.round(at * 1000) <= now - older_than_ms);
  };
}

async function deleteRuns(
  parts: PruneParts,
  tenantId: string | null,
  request: PruneRequest,
  now: number,
): Promise<number> {
  const { store, clock } = parts;
  const isExpired = verdictOf(request, now);
  const filter = { tenant_id: tenantId ?? undefined, workflow_def_id: request.workflow_def_id ?? undefined };
  let deleted = 0;
  let batch: RunCursor[] = [];
  let events = 0;
  const flush = async (): Promise<void> => {
    if (batch.length > 0) {
      // Locking them tells which another prune has deleted meanwhile.
      const stored = await store.transact(batch, (news) =>
        batch.filter(({ id }) => news.get(id) !== null).map(({ id }) => ({ deleteRun: id })),
      );
      deleted += stored.length;
    }
    [batch, events] = [[], 0];
    await nextTurn(clock);
  };

  for (let cursor: string | null | undefined; cursor !== null; await flush()) {
    const page = await store.listRuns({ ...filter, cursor, limit: PAGE_SIZE });
    cursor = page.next_cursor;
    for (const run of page.items.filter(({ status }) => hasEnded(status))) {
      const summary = decodeSummary(run);
      const { tenant_id, workflow_def_id, dry_run, completed_at } = summary;
      // Trying a workflow out must not push its real runs out.
      if (!isExpired(JSON.stringify([tenant_id, workflow_def_id, dry_run]), completed_at as number)) continue;
      const { kept_by } = decodeHeader(run);
      if (kept_by && (await store.readDocument(...kept_by))) continue;
      await outlastShares(parts, summary);
      if (events + run.seq > MOST_EVENTS_AT_ONCE) await flush();
      batch.push({ id: run.id, seq: run.seq });
      events += run.seq;
    }
  }
  return deleted;
}

function deleteHistory(
  { store, clock }: PruneParts,
  tenantId: string | null,
  request: PruneRequest,
  now: number,
): Promise<void> {
  const isExpired = verdictOf(request, now);
  return removeAll(store, clock, documentsIn(store, HISTORY, { prefix: upkeepPrefix(tenantId) }), (batch) =>
    batch.filter(({ id, body }) => {
      const { workflow_def_id, recorded_at }: ScheduleSlot = JSON.parse(body);
      return (
        workflow_def_id === (request.workflow_def_id ?? workflow_def_id) && isExpired(historyOwner(id), recorded_at)
      );
    }),
  );
}

/** When a document was written, in Unix milliseconds, and the run that it must not be removed before. */
interface Leftover {
  readonly at: number;
  readonly runId: string | undefined;
  /** Asked last, of one that would otherwise be removed. */
  isNeeded?(): Promise<boolean>;
}

/** A schedule finds its active run by way of the marks. */
function readMark(store: StoreConnection, { id, body }: StoredDocument): Leftover {
  const { at, run_id }: ResumeMark = JSON.parse(body);
  const [tenant_id, runId] = splitTenantKey(id);
  return { at, runId, isNeeded: async () => (await activeRunFrom(store, { id: run_id, tenant_id })) !== undefined };
}

function readReceipt({ body }: StoredDocument): Leftover {
  const { at, note }: StoredReceipt = JSON.parse(body);
  return { at, runId: isObject(note) && "seq" in note ? (note.id as string) : undefined };
}

function sweep(
  { store, clock }: PruneParts,
  tenantId: string | null,
  collection: string,
  upToMs: number,
  read: (document: StoredDocument) => Leftover,
): Promise<void> {
  return removeAll(store, clock, documentsIn(store, collection, { prefix: upkeepPrefix(tenantId) }), async (batch) => {
    const old = batch.map((document) => ({ document, ...read(document) })).filter(({ at }) => at <= upToMs);
    const living = await existing(
      store,
      old.flatMap(({ runId }) => runId ?? []),
    );
    const spent: StoredDocument[] = [];
    for (const { document, runId, isNeeded } of old) {
      if (!living.has(runId) && !(await isNeeded?.())) spent.push(document);
    }
    return spent;
  });
}

async function existing(store: StoreConnection, ids: readonly string[]): Promise<Set<string | undefined>> {
  return new Set(ids.length === 0 ? [] : (await store.readRunHeads(ids)).map(({ id }) => id));
}
