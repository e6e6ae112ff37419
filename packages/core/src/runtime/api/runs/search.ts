import * as z from "zod";
import { isObject, type Json, type JsonObject } from "../../../model/json";
import { hasEnded, hasWorkLeft, type RunStatus, type RunSummary } from "../../../model/run";
import { nextTurn } from "../../ports/clock";
import type { Page, StoredRun } from "../../ports/store";
import { badCursor, DEFAULT_PAGE_SIZE } from "../../records/request-checks";
import { successorOf } from "../../records/runs/resumes";
import { decodeOpenApprovals, decodeSummary } from "../../records/runs/run-codec";
import { runQuerySchema } from "../../services/runs/requests";
import type { Parts } from "../start";

type SearchParts = Pick<Parts, "store" | "loader" | "clock">;

export const searchSchema = runQuerySchema.extend({
  /** Each word must be in the run's id or in a value of its inputs, in any case. */
  text: z.string().max(1000).nullish(),
  /** Unix seconds, included. */
  created_from: z.number().nullish(),
  /** Unix seconds, not included. */
  created_before: z.number().nullish(),
  /** Whether another run has carried it on. */
  carried_on: z.boolean().nullish(),
  /** Only the runs with an approval that is open. */
  needs_answer: z.boolean().nullish(),
});

export type RunSearch = z.infer<typeof searchSchema>;

export interface FoundRun extends RunSummary {
  /** Its first few inputs, each as a short text. */
  input_preview: Record<string, string>;
  /** The run that resumed it, or that started from it while it had work left. */
  next_run_id: string | null;
  open_approvals: number;
}

const ACTIVE: readonly RunStatus[] = ["waiting", "running", "pending"];
const LARGEST_READ = 500;
/** Inputs may be large. */
const READS_AT_ONCE = 20;
const PREVIEW = { fields: 6, characters: 80 };
/** Runs are listed in the order in which they were stored, and the clocks of those that stored them may differ. */
const CLOCK_SLACK_SEC = 3600;

/** It reads runs until it has a page, so that starting a run pays for no index. */
export async function searchRuns(
  parts: SearchParts,
  tenantId: string | null,
  query: RunSearch,
): Promise<Page<FoundRun>> {
  const { workflow_def_id, material_id, status, created_from } = query;
  const filter = {
    tenant_id: tenantId ?? undefined,
    workflow_def_id: workflow_def_id ?? undefined,
    material_id: material_id ?? undefined,
  };
  const statuses = query.needs_answer && !status ? ACTIVE : [status ?? undefined];
  const place = /^(\d):(\d{1,15})?$/.exec(query.cursor ?? "0:");
  if (!place) throw badCursor("runs.search");
  let [round, cursor] = [Number(place[1]), place[2]];

  const items: FoundRun[] = [];
  const limit = query.limit ?? DEFAULT_PAGE_SIZE;
  for (let size = limit; round < statuses.length && items.length < limit; await nextTurn(parts.clock)) {
    const page = await parts.store.listRuns({ ...filter, status: statuses[round], cursor, limit: size });
    const room = limit - items.length;
    const { found, read } = await firstMatches(parts, page.items, query, room);
    if (read < page.items.length) {
      // The store gives a cursor only for the end of a page.
      size = read;
      continue;
    }
    items.push(...found);
    const oldest = page.items.at(-1);
    const isPast = !!created_from && !!oldest && decodeSummary(oldest).created_at < created_from - CLOCK_SLACK_SEC;
    cursor = (!isPast && page.next_cursor) || undefined;
    if (!cursor) round++;
    size = Math.min(size * 2, LARGEST_READ);
  }
  return { items, next_cursor: round < statuses.length ? `${round}:${cursor ?? ""}` : null };
}

/** Up to `most` matches, and how many of the runs come before any further one. */
async function firstMatches(
  parts: SearchParts,
  runs: readonly StoredRun[],
  query: RunSearch,
  most: number,
): Promise<{ found: FoundRun[]; read: number }> {
  const found: FoundRun[] = [];
  for (let first = 0; first < runs.length; first += READS_AT_ONCE) {
    const matches = await Promise.all(runs.slice(first, first + READS_AT_ONCE).map((run) => match(parts, run, query)));
    for (const [offset, each] of matches.entries()) {
      if (each && found.length === most) return { found, read: first + offset };
      if (each) found.push(each);
    }
  }
  return { found, read: runs.length };
}

/** The tests that need no further read come first. */
async function match(
  { store, loader }: SearchParts,
  stored: StoredRun,
  query: RunSearch,
): Promise<FoundRun | undefined> {
  const run = decodeSummary(stored);
  if (run.created_at < (query.created_from ?? 0) || run.created_at >= (query.created_before ?? Infinity))
    return undefined;
  const open_approvals = hasEnded(run.status)
    ? 0
    : (decodeOpenApprovals(stored) ?? (await loader.load(run.id))?.openApprovals ?? 0);
  if (open_approvals > 0 !== (query.needs_answer ?? open_approvals > 0)) return undefined;
  const next_run_id = (hasWorkLeft(run) && (await successorOf(store, run))) || null;
  if ((next_run_id !== null) !== (query.carried_on ?? next_run_id !== null)) return undefined;

  const given = (await store.readRun(run.id, { limit: 1 }))?.events[0]?.input;
  if (!given) return undefined;
  const inputs: JsonObject = JSON.parse(given).inputs;
  if (query.text) {
    const text = `${run.id} ${textOf(inputs)}`.toLowerCase();
    if (
      !query.text
        .toLowerCase()
        .split(/\s+/)
        .every((word) => text.includes(word))
    )
      return undefined;
  }
  const shown = Object.entries(inputs).slice(0, PREVIEW.fields);
  return {
    ...run,
    input_preview: Object.fromEntries(shown.map(([name, value]) => [name, shortened(textOf(value))])),
    next_run_id,
    open_approvals,
  };
}

function textOf(value: Json): string {
  return Array.isArray(value) || isObject(value) ? Object.values(value).map(textOf).join(", ") : String(value);
}

/** Paths and links differ at their ends. */
function shortened(text: string): string {
  const half = PREVIEW.characters / 2;
  if (text.length <= PREVIEW.characters) return text;
  return `${text.slice(0, half)}…${text.slice(-half)}`.replace(/\p{Cs}/gu, "");
}
