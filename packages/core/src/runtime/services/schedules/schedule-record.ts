import type { DocumentWrite, StoreConnection } from "../../ports/store";
import { removalOf, tenantKey } from "../../records/collections";
import type { Schedule, ScheduleSlot } from "./schedule";

// The stored form of schedules. Databases hold it, so a change here needs a migration.

export const SCHEDULES = "schedules";
export const HISTORY = "schedule_history";
/** One document for each schedule that has something to come, whose id starts with the time. The first is next. */
export const ALARMS = "schedule_alarms";

const TIME_DIGITS = 15;
const END_OF_TIME = 10 ** TIME_DIGITS - 1;

/** A slot that has come, and has been neither started nor passed over. */
export interface DueSlot {
  readonly at_ms: number;
  readonly business_date: string;
  /** A slot that is being caught up waits for the previous run, where one that is on time would be skipped. */
  readonly is_late: boolean;
  /** When a start first failed for a cause that may pass. */
  readonly failing_since_ms?: number;
}

/** Unix milliseconds, with both ends included. */
export type Span = readonly [from: number, until: number];

/** Every change to it is checked against its revision, which is how a slot gets one run however many engines try. */
export interface ScheduleRecord {
  readonly tenant_id: string | null;
  readonly revision: number;
  /** The revision that created it. It keeps the history of an id that is used again apart. */
  readonly life: number;
  /** The record stays, so that a write which was prepared for it cannot fit a new schedule with its id. */
  readonly deleted?: boolean;
  readonly schedule: Omit<Schedule, "next_at" | "queued_dates">;
  /** Each slot up to this time is in `due` or in the history. It goes back only if a clock was wrong. */
  readonly seen_ms: number;
  /** In order. Every slot that has ever been due lies in one, and no slot in one becomes due. */
  readonly taken?: readonly Span[];
  /** The first slot after `seen_ms` that is in none of them. */
  readonly next_ms: number | null;
  readonly due: readonly DueSlot[];
  /** The dates of backfills. Each is started when no slot is due and no run is active. */
  readonly queue?: { readonly dates: readonly string[]; readonly failing_since_ms?: number } | undefined;
  /** The last run that was started for one of those dates. */
  readonly backfill_run_id?: string;
  readonly alarm_ms: number | null;
}

function keyOf({ tenant_id, schedule }: ScheduleRecord): string {
  return tenantKey(tenant_id, schedule.id);
}

export async function readRecord(store: StoreConnection, key: string): Promise<ScheduleRecord | undefined> {
  const document = await store.readDocument(SCHEDULES, key);
  return document && JSON.parse(document.body);
}

export function viewOfSchedule({ schedule, next_ms, queue }: ScheduleRecord): Schedule {
  const next_at = schedule.paused || next_ms === null ? null : next_ms / 1000;
  return { ...schedule, next_at, queued_dates: [...(queue?.dates ?? [])] };
}

export function queueOf(dates: readonly string[]): ScheduleRecord["queue"] {
  return dates.length > 0 ? { dates } : undefined;
}

const sortable = (time: number): string => String(Math.ceil(time)).padStart(TIME_DIGITS, "0");

export function parseAlarm(id: string): { dueMs: number; key: string } {
  return { dueMs: Number(id.slice(0, TIME_DIGITS)), key: id.slice(TIME_DIGITS) };
}

/** The documents that take a schedule from `previous` to `next`, whose revision they set. */
export function recordWrites(
  previous: ScheduleRecord | undefined,
  next: ScheduleRecord,
  slots: readonly ScheduleSlot[],
): DocumentWrite[] {
  const key = keyOf(next);
  const revision = (previous?.revision ?? 0) + 1;
  const writes: DocumentWrite[] = [
    { collection: SCHEDULES, id: key, version: revision, body: JSON.stringify({ ...next, revision }) },
    ...slots.map((slot) => historyWrite(next, slot)),
  ];
  const [before, after] = [previous?.alarm_ms ?? null, next.alarm_ms].map(
    (time) => time !== null && sortable(time) + key,
  );
  if (before && before !== after) writes.push(removalOf({ collection: ALARMS, id: before, version: 1 }));
  if (after && before !== after) writes.push({ collection: ALARMS, id: after, version: 1, body: "" });
  return writes;
}

export function historyPrefix(record: ScheduleRecord): string {
  return `${keyOf(record)}\n${record.life}\n`;
}

/** The prefix that a history entry's id has. */
export function historyOwner(id: string): string {
  return id.slice(0, id.lastIndexOf("\n") + 1);
}

/** Ids run from the newest slot to the oldest. */
export function historyWrite(record: ScheduleRecord, slot: ScheduleSlot): DocumentWrite {
  const position = sortable(END_OF_TIME - Math.round(slot.scheduled_at * 1000));
  const date = 99_999_999 - Number(slot.business_date.replaceAll("-", ""));
  const suffix = slot.backfill ? `-${date}-${slot.run_id ?? record.revision}` : "";
  return { collection: HISTORY, id: historyPrefix(record) + position + suffix, version: 1, body: JSON.stringify(slot) };
}
