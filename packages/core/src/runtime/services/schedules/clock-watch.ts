import { quote } from "../../../model/suggest";
import { CLOCK_TOLERANCE_MS } from "../../../scheduler/resource-lines";
import type { Clock } from "../../ports/clock";
import { writeOne } from "../../ports/guarded-store";
import type { DocumentWrite, StoreConnection } from "../../ports/store";
import { documentsIn, removalOf } from "../../records/collections";
import { Calendar } from "./calendar";
import type { ScheduleSlot } from "./schedule";
import { HISTORY, historyPrefix, readRecord, recordWrites, SCHEDULES, type ScheduleRecord } from "./schedule-record";
import { hasWork, withAlarm } from "./slots";
import { nextFreeSlot, spanAround, spansOf } from "./taken-spans";

/** The process whose clock was ahead may have died before it was put right. */
const REVIEW_MS = 300_000;
/** For this long, a schedule may doubt the clock that it was created by. After that, an earlier clock is the wrong one. */
const TRIAL_MS = 7 * 86_400_000;

/** Finds the schedules that a wrong clock has left in the future, and brings them back to the present. */
export class ClockWatch {
  private lastMs = -Infinity;
  private reviewedMs = -Infinity;

  constructor(
    private readonly store: StoreConnection,
    private readonly clock: Clock,
    private readonly onMoved: () => void,
    private readonly report: (error: unknown) => void,
  ) {}

  /** Begins to read every schedule at the first call, after the clock has gone back, and now and then. */
  check(): void {
    const now = this.clock.now();
    const isDue = now < this.lastMs - CLOCK_TOLERANCE_MS || now >= this.reviewedMs + REVIEW_MS;
    this.lastMs = now;
    if (!isDue) return;
    this.reviewedMs = now;
    this.reviewAll().catch(this.report);
  }

  private async reviewAll(): Promise<void> {
    for await (const { id, body } of documentsIn(this.store, SCHEDULES, {})) {
      await this.review(id, body).catch(this.report);
    }
  }

  private async review(key: string, body: string): Promise<void> {
    let record: ScheduleRecord | undefined = JSON.parse(body);
    while (record && !(await this.bringBack(record))) record = await readRecord(this.store, key);
  }

  private write(documents: DocumentWrite[]): Promise<boolean> {
    return writeOne(this.store, { documents }).finally(this.onMoved);
  }

  /** False if the schedule has changed since it was read. */
  private async bringBack(stored: ScheduleRecord): Promise<boolean> {
    const now = this.clock.now();
    const seen_ms = stored.deleted ? undefined : timeToGoOnFrom(stored, now);
    if (seen_ms === undefined) {
      if (!hasWork(stored) || (stored.alarm_ms ?? 0) <= now + CLOCK_TOLERANCE_MS) return true;
      return this.write(recordWrites(stored, withAlarm(stored, now), []));
    }
    const next_ms = nextFreeSlot(await Calendar.of(stored.schedule), spansOf(stored), seen_ms);
    const writes = recordWrites(stored, withAlarm({ ...stored, seen_ms, next_ms }, now), []);
    if (!(await this.write([...writes, ...(await this.withdrawals(stored, seen_ms))]))) return false;
    const [was, is] = [stored.seen_ms, now].map((time) => new Date(time).toISOString());
    const message = `The schedule ${quote(stored.schedule.id)} had reached ${was}, and this machine's clock says ${is}. It goes on from now, and repeats no slot. If this happens again, check the clock of each machine.`;
    if (next_ms !== stored.next_ms) this.report(new Error(message));
    return true;
  }

  /** Takes back what the history says of the slots that were passed over and are now to come again. */
  private async withdrawals(record: ScheduleRecord, afterMs: number): Promise<DocumentWrite[]> {
    const writes: DocumentWrite[] = [];
    for await (const entry of documentsIn(this.store, HISTORY, { prefix: historyPrefix(record) })) {
      const slot: ScheduleSlot = JSON.parse(entry.body);
      if (slot.backfill) continue;
      if (slot.scheduled_at * 1000 > afterMs) {
        if (!spanAround(spansOf(record), slot.scheduled_at * 1000)) writes.push(removalOf(entry));
        continue;
      }
      const until_at = Math.floor(afterMs / 1000);
      if ((slot.until_at ?? 0) > until_at) {
        writes.push({ ...entry, version: entry.version + 1, body: JSON.stringify({ ...slot, until_at }) });
      }
      break;
    }
    return writes;
  }
}

/** Undefined unless the schedule is ahead of the clock, and has taken no slot at the time that the clock shows. */
function timeToGoOnFrom(record: ScheduleRecord, now: number): number | undefined {
  const { seen_ms, schedule } = record;
  const spans = spansOf(record);
  if (seen_ms <= now + CLOCK_TOLERANCE_MS || spanAround(spans, now)) return undefined;
  const lastTaken = spans.findLast(([from]) => from < now)?.[1];
  if (lastTaken === undefined) return seen_ms - schedule.created_at * 1000 < TRIAL_MS ? now : undefined;
  // The time that the clock was wrong counts as downtime, unless other fields held for some of it.
  return schedule.updated_at * 1000 <= lastTaken ? lastTaken : now;
}
