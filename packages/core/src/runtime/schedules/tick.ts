import { FredicaError } from "../../model/errors";
import { hasEnded } from "../../model/run";
import type { Problem } from "../../model/validation/problems";
import { writeOne } from "../guarded-store";
import { createRun } from "../runs/create-run";
import { freezeStart, type Opening, openStart } from "../runs/opening";
import { successorOf } from "../runs/resumes";
import type { Runtime } from "../runtime";
import type { DocumentWrite } from "../store";
import { Calendar } from "./calendar";
import type { ScheduleSlot } from "./schedule";
import { type DueSlot, readRecord, recordWrites, type ScheduleRecord } from "./schedule-record";
import { entryFor, takeSlots, withAlarm } from "./slots";

/** The engine that is watching the previous run may stop, so any other looks this often. */
const RECHECK_MS = 60_000;
/** How long and how often a start is tried whose refusal may pass, as when workers come up one after another. */
const PATIENCE_MS = 60_000;
const RETRY_MS = 5000;

/** Checks the start that a schedule makes, and stores nothing. */
export function openScheduled(
  runtime: Runtime,
  { tenant_id, schedule }: Pick<ScheduleRecord, "tenant_id" | "schedule">,
  business_date?: string,
): Promise<Opening> {
  const { id, workflow_def_id, inputs, material_id, target_node_id, priority } = schedule;
  const request = { workflow_def_id, inputs, material_id, target_node_id, priority, business_date, execute: true };
  return openStart(runtime, tenant_id, freezeStart(request, runtime.limits), { scheduleId: id });
}

/**
 * Takes one step for a schedule, in one transaction that does nothing if another engine was first. Gives the id of the
 * run that its due slots are waiting for, if they are.
 */
export async function tick(runtime: Runtime, key: string, isWanted: () => boolean): Promise<string | undefined> {
  const { store, clock } = runtime;
  const stored = await readRecord(store, key);
  if (!stored || stored.alarm_ms === null || (stored.alarm_ms > clock.now() && stored.due.length === 0))
    return undefined;
  const calendar = await Calendar.of(stored.schedule);
  const now = clock.now();
  const { record, passed } = takeSlots(stored, calendar, now);
  const writes = (changes: Partial<ScheduleRecord>, lookAgainMs: number, ...slots: ScheduleSlot[]): DocumentWrite[] =>
    recordWrites(stored, withAlarm({ ...record, ...changes }, lookAgainMs), [...passed, ...slots]);

  const [slot, ...rest] = record.due;
  const blocker = slot && record.schedule.overlap === "skip" ? await activeRunOf(runtime, record) : undefined;
  if (!slot || blocker) {
    const due = record.due.filter(({ is_late }) => is_late);
    const skipped = record.due.filter(({ is_late }) => !is_late);
    const entries = skipped.map((each) => entryFor(record, each, now, { reason: "overlap" }));
    const isStored = await writeOne(store, { documents: writes({ due }, now + RECHECK_MS, ...entries) });
    return isStored && due.length > 0 ? blocker : undefined;
  }

  try {
    const opening = await openScheduled(runtime, record, slot.business_date);
    if (!isWanted()) return undefined;
    await createRun(runtime, opening, ({ id }) => {
      const schedule = { ...record.schedule, last_run_id: id };
      return writes({ schedule, due: rest }, now, entryFor(record, slot, now, { run_id: id }));
    });
  } catch (error) {
    if (!(error instanceof FredicaError) || ["store_unavailable", "engine_stopped"].includes(error.code)) throw error;
    const failing: DueSlot = { ...slot, is_late: true, failing_since_ms: slot.failing_since_ms ?? now };
    const refusal = { reason: "refused", error: { code: error.code, message: error.message } } as const;
    const lastTry = Math.min(
      (failing.failing_since_ms as number) + PATIENCE_MS,
      record.next_ms ?? Number.POSITIVE_INFINITY,
    );
    const documents =
      mayPass(error) && now + RETRY_MS < lastTry
        ? writes({ due: [failing, ...rest] }, now + RETRY_MS)
        : writes({ due: rest }, now, entryFor(record, slot, now, refusal));
    await writeOne(store, { documents });
  }
  return undefined;
}

function mayPass({ code, details }: FredicaError<string>): boolean {
  const problems = code === "invalid_definition" ? (details.errors as Problem[]) : undefined;
  return code === "material_unavailable" || problems?.every((it) => it.code === "unknown_task_type") === true;
}

/** The schedule's last run, or the one that resumed it, if that has not ended. */
async function activeRunOf({ store }: Runtime, { tenant_id, schedule }: ScheduleRecord): Promise<string | undefined> {
  for (let id = schedule.last_run_id ?? undefined; id !== undefined; id = await successorOf(store, { id, tenant_id })) {
    const [head] = await store.readRunHeads([id]);
    if (head && !hasEnded(head.status)) return id;
  }
  return undefined;
}
