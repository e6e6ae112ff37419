import { FredicaError } from "../../../model/errors";
import type { Problem } from "../../../model/validation/problems";
import type { Opening } from "../../commit/order";
import { writeOne } from "../../ports/guarded-store";
import type { Settings } from "../../ports/settings";
import type { DocumentWrite, StoreConnection } from "../../ports/store";
import { activeRunFrom } from "../../records/runs/resumes";
import { freezeStart } from "../runs/requests";
import type { RunOpener } from "../runs/run-opener";
import { Calendar } from "./calendar";
import type { ScheduleSlot } from "./schedule";
import { type DueSlot, queueOf, readRecord, recordWrites, type ScheduleRecord } from "./schedule-record";
import { entryFor, hasWork, takeSlots, withAlarm } from "./slots";

/** The engine that is watching the previous run may stop, so any other looks this often. */
const RECHECK_MS = 60_000;
/** How long and how often a start is tried whose refusal may pass, as when workers come up one after another. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 5000;

/** What it takes to start a schedule's runs. */
export interface StartParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly opener: RunOpener;
}

/** Checks the start that a schedule makes, and stores nothing. */
export function openScheduled(
  parts: StartParts,
  { tenant_id, schedule }: Pick<ScheduleRecord, "tenant_id" | "schedule">,
  business_date?: string,
): Promise<Opening> {
  const { id, workflow_def_id, inputs, material_id, target_node_id, priority } = schedule;
  const request = { workflow_def_id, inputs, material_id, target_node_id, priority, business_date, execute: true };
  return parts.opener.openStart(tenant_id, freezeStart(request, parts.settings.host.limits), { scheduleId: id });
}

/** The material is left out, as it may exist only by the time of a slot. */
export async function checkStart(parts: StartParts, { tenant_id, schedule }: ScheduleRecord): Promise<void> {
  await openScheduled(parts, { tenant_id, schedule: { ...schedule, material_id: null } });
}

/**
 * Takes one step for a schedule, in one transaction that does nothing if another engine was first. Gives the id of the
 * run that its due slots or queued dates are waiting for, if they are.
 */
export async function tick(parts: StartParts, key: string, isWanted: () => boolean): Promise<string | undefined> {
  const { store } = parts;
  const { clock } = parts.settings;
  const stored = await readRecord(store, key);
  if (!stored || stored.alarm_ms === null || (stored.alarm_ms > clock.now() && !hasWork(stored))) return undefined;
  const calendar = await Calendar.of(stored.schedule);
  const now = clock.now();
  const { record, passed } = takeSlots(stored, calendar, now);
  const writes = (changes: Partial<ScheduleRecord>, lookAgainMs: number, ...slots: ScheduleSlot[]): DocumentWrite[] =>
    recordWrites(stored, withAlarm({ ...record, ...changes }, lookAgainMs), [...passed, ...slots]);

  const candidate = candidateOf(record, now);
  const takesTurns = candidate && (candidate.backfill || record.schedule.overlap === "skip");
  const blocker = takesTurns ? await activeRunOf(parts, record) : undefined;
  if (!candidate || blocker) {
    // A backfill must not cost the schedule its next run, so that slot waits as a late one does.
    const waits = ({ is_late }: DueSlot, position: number): boolean =>
      is_late || (position === 0 && record.schedule.last_run_id === record.backfill_run_id);
    const due = record.due.filter(waits).map((slot) => ({ ...slot, is_late: true }));
    const skipped = record.due.filter((slot, position) => !waits(slot, position));
    const entries = skipped.map((slot) => entryFor(record, slot, now, { reason: "overlap" }));
    const isStored = await writeOne(store, { documents: writes({ due }, now + RECHECK_MS, ...entries) });
    return isStored && hasWork({ ...record, due }) ? blocker : undefined;
  }

  const { slot, backfill, taken, kept } = candidate;
  try {
    const opening = await openScheduled(parts, record, slot.business_date);
    if (!isWanted()) return undefined;
    await parts.opener.create(opening, ({ id }) =>
      writes(
        { ...taken, ...lastRun(record, id, backfill) },
        now,
        entryFor(record, slot, now, { run_id: id, backfill }),
      ),
    );
  } catch (error) {
    if (!(error instanceof FredicaError) || ["store_unavailable", "engine_stopped"].includes(error.code)) throw error;
    const failingSinceMs = slot.failing_since_ms ?? now;
    const refusal = { reason: "refused", error: { code: error.code, message: error.message }, backfill } as const;
    const lastTry = Math.min(failingSinceMs + PATIENCE_MS, record.next_ms ?? Number.POSITIVE_INFINITY);
    const documents =
      mayPass(error) && now + RETRY_MS < lastTry
        ? writes(kept(failingSinceMs), now + RETRY_MS)
        : writes(taken, now, entryFor(record, slot, now, refusal));
    await writeOne(store, { documents });
  }
  return undefined;
}

/** What a schedule starts next, and how its record changes once that is dealt with, or is to be tried again. */
interface Candidate {
  readonly slot: Omit<DueSlot, "is_late">;
  readonly backfill: boolean;
  readonly taken: Partial<ScheduleRecord>;
  kept(failing_since_ms: number): Partial<ScheduleRecord>;
}

function candidateOf({ due: [slot, ...rest], queue }: ScheduleRecord, now: number): Candidate | undefined {
  if (slot) {
    return {
      slot,
      backfill: false,
      taken: { due: rest },
      kept: (failing_since_ms) => ({ due: [{ ...slot, is_late: true, failing_since_ms }, ...rest] }),
    };
  }
  if (!queue) return undefined;
  const { dates, ...failing } = queue;
  return {
    slot: { at_ms: now, business_date: dates[0] as string, ...failing },
    backfill: true,
    taken: { queue: queueOf(dates.slice(1)) },
    kept: (failing_since_ms) => ({ queue: { dates, failing_since_ms } }),
  };
}

export function lastRun({ schedule }: ScheduleRecord, id: string, isBackfill: boolean): Partial<ScheduleRecord> {
  return { schedule: { ...schedule, last_run_id: id }, ...(isBackfill && { backfill_run_id: id }) };
}

function mayPass({ code, details }: FredicaError<string>): boolean {
  const problems = code === "invalid_definition" ? (details.errors as Problem[]) : undefined;
  return code === "material_unavailable" || problems?.every((it) => it.code === "unknown_task_type") === true;
}

/**
 * The run that holds up the next start, or the one that resumed it, if that has not ended. Where slots may overlap, only
 * queued dates wait, and only for each other.
 */
export async function activeRunOf({ store }: StartParts, record: ScheduleRecord): Promise<string | undefined> {
  const { schedule, backfill_run_id, tenant_id } = record;
  const id = schedule.overlap === "skip" ? schedule.last_run_id : backfill_run_id;
  return id ? activeRunFrom(store, { id, tenant_id }) : undefined;
}
