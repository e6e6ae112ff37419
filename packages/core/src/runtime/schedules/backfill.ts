import { FredicaError } from "../../model/errors";
import { createRun } from "../runs/create-run";
import type { Runtime } from "../runtime";
import type { RunCursor } from "../store";
import { DAY_MS, isoDate } from "./calendar";
import type { BackfillRequest } from "./schedule";
import { historyWrite, type ScheduleRecord } from "./schedule-record";
import { entryFor } from "./slots";
import { openScheduled } from "./tick";

const MOST_DATES = 1000;

export interface BackfillResult {
  /** In the order of their dates. */
  run_ids: string[];
}

export function datesOf({ from, to }: BackfillRequest): string[] {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  if (length < 1) throw new FredicaError("invalid_request", `schedules.backfill: from (${from}) is after to (${to}).`);
  if (length > MOST_DATES) {
    const message = `schedules.backfill: ${from} to ${to} is ${length} dates, and one call takes ${MOST_DATES}. Split the range.`;
    throw new FredicaError("limit_exceeded", message, { max: MOST_DATES });
  }
  return Array.from({ length }, (_, day) => isoDate(Date.parse(from) + day * DAY_MS));
}

/** Each date has its own receipt, so a request that was cut short and is sent again starts only the rest. */
export async function startDates(
  runtime: Runtime,
  record: ScheduleRecord,
  dates: readonly string[],
  requestId: string | null | undefined,
): Promise<BackfillResult> {
  const at_ms = runtime.clock.now();
  const run_ids: string[] = [];
  for (const business_date of dates) {
    const starting = runtime.receipts.write<RunCursor, string>(record.tenant_id, {
      // No caller's own id can hold a line break.
      requestId: requestId && `${requestId}\n${business_date}`,
      body: ["schedules.backfill", record.schedule.id],
      replay: ({ id }) => id,
      attempt: async (receipt) => {
        const run = await createRun(runtime, await openScheduled(runtime, record, business_date), (cursor) => {
          const entry = entryFor(record, { at_ms, business_date }, at_ms, { run_id: cursor.id, backfill: true });
          return [historyWrite(record, entry), ...receipt(cursor)];
        });
        return run?.id;
      },
    });
    run_ids.push(await starting.catch((error: unknown) => cutShort(error, business_date, run_ids)));
  }
  return { run_ids };
}

function cutShort(error: unknown, date: string, run_ids: readonly string[]): never {
  if (!(error instanceof FredicaError) || run_ids.length === 0) throw error;
  const message = `The backfill stopped at ${date}, and the dates before it have started. ${error.message}`;
  throw new FredicaError<string>(error.code, message, { ...error.details, run_ids }, { cause: error });
}
