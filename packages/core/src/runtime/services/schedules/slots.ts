import type { Calendar } from "./calendar";
import type { ScheduleSlot, SkipReason } from "./schedule";
import type { DueSlot, ScheduleRecord } from "./schedule-record";
import { nextFreeSlot, spansOf, withSpan } from "./taken-spans";

/** A slot that is found within this time of its own is on time. */
const GRACE_MS = 60_000;
/** After this many slots of one gap, a single entry stands for the rest. */
const MOST_ENTRIES = 100;

type SlotTime = Pick<DueSlot, "at_ms" | "business_date">;

export function entryFor(
  { schedule }: ScheduleRecord,
  { at_ms, business_date }: SlotTime,
  now: number,
  outcome: Partial<ScheduleSlot> & ({ run_id: string } | { reason: SkipReason }),
): ScheduleSlot {
  return {
    scheduled_at: at_ms / 1000,
    until_at: null,
    business_date,
    workflow_def_id: schedule.workflow_def_id,
    status: outcome.run_id ? "started" : "skipped",
    run_id: null,
    reason: null,
    error: null,
    backfill: false,
    recorded_at: now / 1000,
    ...outcome,
  };
}

/** Brings a schedule up to `now`: each slot that has come is either due or passed over. It costs the same after any gap. */
export function takeSlots(
  record: ScheduleRecord,
  calendar: Calendar,
  now: number,
): { record: ScheduleRecord; passed: ScheduleSlot[] } {
  const { seen_ms, next_ms, schedule } = record;
  const slotAt = (at_ms: number): SlotTime => ({
    at_ms,
    business_date: calendar.dateOf(at_ms, schedule.business_date_offset),
  });
  const reason = schedule.paused ? "paused" : "missed";
  const passed: ScheduleSlot[] = [];
  const spans = spansOf(record);
  const next = (after: number): number | null => nextFreeSlot(calendar, spans, after);
  let arrived: number[] = [];

  if (next_ms !== null && next_ms <= now) {
    const following = next(next_ms);
    const isAlone = following === null || following > now;
    // If the clock has been here before, nothing up to the last slot that was taken then is caught up.
    const oldest = Math.max(seen_ms, spans.findLast(([from]) => from <= now)?.[1] ?? 0);
    arrived = (isAlone ? [next_ms] : calendar.latest(now, schedule.catch_up + 1)).filter((at) => at > oldest);
    const firstKept = arrived[0] ?? now;
    for (let at: number | null = next_ms; at !== null && at < firstKept; at = next(at)) {
      const until = passed.length === MOST_ENTRIES ? calendar.latest(firstKept - 1, 1)[0] : undefined;
      passed.push(entryFor(record, slotAt(at), now, { reason, until_at: until && until > at ? until / 1000 : null }));
      if (passed.length > MOST_ENTRIES) break;
    }
    record = { ...record, seen_ms: now, next_ms: isAlone ? following : next(now) };
  }

  // Slots that an edit found due, and that no engine has looked at, are judged with the new ones.
  const waiting = record.due.filter(({ is_late }) => is_late);
  const fresh = [...record.due.filter(({ is_late }) => !is_late), ...arrived.map(slotAt)];
  const isOnTime = now - (fresh.at(-1)?.at_ms ?? 0) <= GRACE_MS;
  const is_late = !isOnTime || fresh.length > 1;
  const due = [...waiting, ...fresh.map((slot) => ({ ...slot, is_late }))];
  const room = schedule.paused ? 0 : is_late && fresh.length > 0 ? schedule.catch_up + Number(isOnTime) : due.length;
  for (const slot of due.splice(0, Math.max(due.length - room, 0)))
    passed.push(entryFor(record, slot, now, { reason }));
  const firstTaken = due.find(({ at_ms }) => at_ms >= (arrived[0] ?? Infinity) && at_ms <= now);
  const taken = firstTaken ? withSpan(spans, [firstTaken.at_ms, now]) : spans;
  return { record: { ...record, due, taken }, passed };
}

export function hasWork({ due, queue }: Pick<ScheduleRecord, "due" | "queue">): boolean {
  return due.length > 0 || queue !== undefined;
}

/** Sets the alarm for the next slot, or for `lookAgainMs` if something is waiting to start and that is sooner. */
export function withAlarm(record: ScheduleRecord, lookAgainMs: number): ScheduleRecord {
  const { schedule, next_ms } = record;
  const times = [...(schedule.paused || next_ms === null ? [] : [next_ms]), ...(hasWork(record) ? [lookAgainMs] : [])];
  return { ...record, alarm_ms: times.length === 0 ? null : Math.min(...times) };
}
