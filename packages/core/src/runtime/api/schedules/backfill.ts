import { FredicaError } from "../../../model/errors";
import { writeOne } from "../../ports/guarded-store";
import type { RunCursor } from "../../ports/store";
import type { Receipt } from "../../records/receipts";
import { DAY_MS, isoDate } from "../../services/schedules/calendar";
import type { BackfillRequest } from "../../services/schedules/schedule";
import { historyWrite, queueOf, recordWrites, type ScheduleRecord } from "../../services/schedules/schedule-record";
import { entryFor, hasWork, withAlarm } from "../../services/schedules/slots";
import { activeRunOf, checkStart, lastRun, openScheduled } from "../../services/schedules/tick";
import type { Parts } from "../start";

const MOST_DATES = 1000;

export interface BackfillResult {
  /** The runs that have started, in the order of their dates. */
  run_ids: string[];
  /** The dates that wait their turn. The schedule's history names each one's run once it has started. */
  queued_dates: string[];
}

type BackfillParts = Pick<Parts, "settings" | "store" | "clock" | "receipts" | "opener">;

export function datesOf({ from, to }: BackfillRequest): string[] {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  if (length < 1) throw new FredicaError("invalid_request", `schedules.backfill: from (${from}) is after to (${to}).`);
  if (length > MOST_DATES) {
    const message = `schedules.backfill: ${from} to ${to} is ${length} dates, and one call takes ${MOST_DATES}. Split the range.`;
    throw new FredicaError("limit_exceeded", message, { max: MOST_DATES });
  }
  return Array.from({ length }, (_, day) => isoDate(Date.parse(from) + day * DAY_MS));
}

/** Puts the dates in the schedule's queue, but starts the first if nothing is ahead of it. Undefined if the store refused. */
export async function queueDates(
  parts: BackfillParts,
  stored: ScheduleRecord,
  dates: readonly string[],
  receipt: Receipt<BackfillResult>,
): Promise<BackfillResult | undefined> {
  const now = parts.clock.now();
  if (hasWork(stored) || (await activeRunOf(parts, stored))) {
    const all = [...new Set([...(stored.queue?.dates ?? []), ...dates])];
    if (all.length > MOST_DATES) {
      const message = `schedules.backfill: ${all.length} dates would be waiting, and a schedule holds ${MOST_DATES}. Send these once more have started.`;
      throw new FredicaError("limit_exceeded", message, { max: MOST_DATES });
    }
    await checkStart(parts, stored);
    const answer = { run_ids: [], queued_dates: [...dates] };
    const writes = recordWrites(stored, withAlarm({ ...stored, queue: { ...stored.queue, dates: all } }, now), []);
    return (await writeOne(parts.store, { documents: [...writes, ...receipt(answer)] })) ? answer : undefined;
  }

  const [business_date, ...queued_dates] = dates as [string, ...string[]];
  const run = await parts.opener.create(await openScheduled(parts, stored, business_date), ({ id }) => {
    const record = withAlarm({ ...stored, ...lastRun(stored, id, true), queue: queueOf(queued_dates) }, now);
    const entry = entryFor(stored, { at_ms: now, business_date }, now, { run_id: id, backfill: true });
    return [...recordWrites(stored, record, [entry]), ...receipt({ run_ids: [id], queued_dates })];
  });
  return run && { run_ids: [run.id], queued_dates };
}

/** Each date has its own receipt, so a request that was cut short and is sent again starts only the rest. */
export async function startDates(
  parts: BackfillParts,
  record: ScheduleRecord,
  dates: readonly string[],
  requestId: string | null | undefined,
): Promise<BackfillResult> {
  const at_ms = parts.clock.now();
  const run_ids: string[] = [];
  for (const business_date of dates) {
    const starting = parts.receipts.write<RunCursor, string>(record.tenant_id, {
      // No caller's own id can hold a line break.
      requestId: requestId && `${requestId}\n${business_date}`,
      body: ["schedules.backfill", record.schedule.id],
      replay: ({ id }) => id,
      attempt: async (receipt) => {
        const run = await parts.opener.create(await openScheduled(parts, record, business_date), (cursor) => {
          const entry = entryFor(record, { at_ms, business_date }, at_ms, { run_id: cursor.id, backfill: true });
          return [historyWrite(record, entry), ...receipt(cursor)];
        });
        return run?.id;
      },
    });
    run_ids.push(await starting.catch((error: unknown) => cutShort(error, business_date, run_ids)));
  }
  return { run_ids, queued_dates: [] };
}

function cutShort(error: unknown, date: string, run_ids: readonly string[]): never {
  if (!(error instanceof FredicaError) || run_ids.length === 0) throw error;
  const message = `The backfill stopped at ${date}, and the dates before it have started. ${error.message}`;
  throw new FredicaError<string>(error.code, message, { ...error.details, run_ids }, { cause: error });
}
