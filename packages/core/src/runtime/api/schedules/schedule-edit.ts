import { FredicaError } from "../../../model/errors";
import { quote } from "../../../model/suggest";
import type { DocumentWrite } from "../../ports/store";
import { Calendar } from "../../services/schedules/calendar";
import type { ScheduleFields } from "../../services/schedules/schedule";
import { recordWrites, type ScheduleRecord, type Span } from "../../services/schedules/schedule-record";
import { entryFor, takeSlots, withAlarm } from "../../services/schedules/slots";
import { nextFreeSlot, spansOf } from "../../services/schedules/taken-spans";
import { checkStart, type StartParts } from "../../services/schedules/tick";

const START_FIELDS = ["workflow_def_id", "inputs", "target_node_id"] as const;

/** A schedule as it is to be, and the writes that make it so. */
export interface Edit {
  readonly record: ScheduleRecord;
  readonly documents: readonly DocumentWrite[];
}

/** The slots that have come are judged by the old fields, and the later ones by the new. */
export async function edited(
  parts: StartParts,
  stored: ScheduleRecord,
  changes: Partial<ScheduleFields>,
  dropsQueue: boolean,
): Promise<Edit> {
  const old = stored.schedule;
  const changed = { ...old, ...changes, version: old.version + 1 };
  if (START_FIELDS.some((field) => JSON.stringify(old[field]) !== JSON.stringify(changed[field]))) {
    await checkStart(parts, { ...stored, schedule: changed });
  }
  const [oldCalendar, calendar] = [await Calendar.of(old), await Calendar.of(changed)];
  const now = parts.settings.clock.now();
  const before = takeSlots(stored, oldCalendar, now);
  const seen_ms = Math.max(now, stored.seen_ms);
  const schedule = { ...changed, updated_at: now / 1000 };
  const next_ms = firstSlot(calendar, schedule, seen_ms, spansOf(before.record));
  // A pause passes over what is still due.
  const after = takeSlots({ ...before.record, schedule, seen_ms, next_ms }, calendar, now);
  const dropped = ((dropsQueue && stored.queue?.dates) || []).map((business_date) =>
    entryFor(stored, { at_ms: now, business_date }, now, { reason: "paused", backfill: true }),
  );
  const record = withAlarm({ ...after.record, queue: dropsQueue ? undefined : stored.queue }, now);
  return { record, documents: recordWrites(stored, record, [...before.passed, ...after.passed, ...dropped]) };
}

export function firstSlot(
  calendar: Calendar,
  { cron }: { cron: string },
  after: number,
  taken: readonly Span[] = [],
): number {
  const slot = nextFreeSlot(calendar, taken, after);
  if (slot !== null) return slot;
  throw new FredicaError("invalid_schedule", `cron ${quote(cron)} names a date that never comes.`, { cron });
}
