import { uuidv7 } from "uuidv7";
import { FredicaError } from "../../../model/errors";
import { quote } from "../../../model/suggest";
import { freezeInputs } from "../../../scheduler/payload";
import { writeOne } from "../../ports/guarded-store";
import type { Settings } from "../../ports/settings";
import type { Page } from "../../ports/store";
import { documentsIn, type PageQuery, pageOf, removeAll, tenantKey } from "../../records/collections";
import type { WriteOptions } from "../../records/request-checks";
import { idArgument, versionConflict } from "../../records/request-checks";
import { Calendar } from "../../services/schedules/calendar";
import {
  type BackfillRequest,
  type CreateScheduleRequest,
  DEFAULT_FIELDS,
  type PreviewRequest,
  type Schedule,
  type ScheduleFields,
  type ScheduleQuery,
  type ScheduleSlot,
  scheduleRequestSchemas,
  type UpdateScheduleRequest,
} from "../../services/schedules/schedule";
import {
  HISTORY,
  historyPrefix,
  readRecord,
  recordWrites,
  SCHEDULES,
  type ScheduleRecord,
  viewOfSchedule,
} from "../../services/schedules/schedule-record";
import { withAlarm } from "../../services/schedules/slots";
import { spansOf, withSpan } from "../../services/schedules/taken-spans";
import { checkStart } from "../../services/schedules/tick";
import { checkCall } from "../check-call";
import type { Parts } from "../start";
import { type BackfillResult, datesOf, queueDates, startDates } from "./backfill";
import { type Edit, edited, firstSlot } from "./schedule-edit";

const FIELDS = ["workflow_def_id", "cron", ...Object.keys(DEFAULT_FIELDS)] as (keyof ScheduleFields)[];

type ScheduleParts = Pick<Parts, "settings" | "store" | "clock" | "receipts" | "opener" | "scheduleKeeper">;

function check(call: keyof typeof scheduleRequestSchemas, request: unknown): void {
  checkCall(call, scheduleRequestSchemas[call], request);
}

/** `engine.schedules`. */
export class Schedules {
  /** @internal */
  constructor(
    private readonly parts: () => Promise<ScheduleParts>,
    private readonly settings: Settings,
    private readonly tenantId: string | null,
  ) {}

  /** Refuses a schedule whose run could not start now. Its first slot is the first after now. */
  async create(request: CreateScheduleRequest): Promise<Schedule> {
    check("schedules.create", request);
    const { id: chosenId, request_id } = request;
    const fields = { ...DEFAULT_FIELDS, ...this.fieldsOf(request) } as ScheduleFields;
    return this.save(request_id, ["schedules.create", chosenId, fields], async (parts) => {
      const id = chosenId ?? uuidv7();
      const previous = await readRecord(parts.store, tenantKey(this.tenantId, id));
      if (previous && !previous.deleted) {
        const message = `A schedule with the id ${quote(id)} exists. Update it, or choose another id.`;
        throw new FredicaError("schedule_exists", message, { id });
      }
      const now = parts.clock.now();
      const version = (previous?.schedule.version ?? 0) + 1;
      const schedule = { id, ...fields, version, last_run_id: null, created_at: now / 1000, updated_at: now / 1000 };
      const revision = (previous?.revision ?? 0) + 1;
      const seen_ms = Math.max(now, previous?.seen_ms ?? 0);
      const taken = withSpan(previous ? spansOf(previous) : [], [now, now]);
      const next_ms = firstSlot(await Calendar.of(schedule), schedule, seen_ms, taken);
      const record = withAlarm(
        {
          tenant_id: this.tenantId,
          revision,
          life: revision,
          schedule,
          seen_ms,
          taken,
          next_ms,
          due: [],
          alarm_ms: null,
        },
        now,
      );
      await checkStart(parts, record);
      return { record, documents: recordWrites(previous, record, []) };
    });
  }

  async get(id: string): Promise<Schedule> {
    checkCall("schedules.get", idArgument, { id });
    return viewOfSchedule(await this.require(await this.parts(), id));
  }

  /** By id. Generated ids sort by age. */
  async list(query: ScheduleQuery = {}): Promise<Page<Schedule>> {
    check("schedules.list", query);
    const { workflow_def_id: wanted, ...page } = query;
    const { store } = await this.parts();
    return pageOf(store, SCHEDULES, tenantKey(this.tenantId), page, ({ body }) => {
      const record: ScheduleRecord = JSON.parse(body);
      const { workflow_def_id } = record.schedule;
      const isWanted = !record.deleted && workflow_def_id === (wanted ?? workflow_def_id);
      return isWanted ? viewOfSchedule(record) : undefined;
    });
  }

  /** A new `cron` or `timezone` holds from now on. A slot that had come under the old one still gets its run. */
  async update(request: UpdateScheduleRequest): Promise<Schedule> {
    check("schedules.update", request);
    const { id, expected_version, request_id } = request;
    const changes = this.fieldsOf(request);
    return this.save(request_id, ["schedules.update", id, expected_version, changes], async (parts) => {
      const stored = await this.require(parts, id);
      const { version } = stored.schedule;
      if (version !== expected_version) throw versionConflict(id, expected_version, version, "schedule");
      return edited(parts, stored, changes, changes.paused === true && !stored.schedule.paused);
    });
  }

  /** A run that has started goes on. The queued dates of a backfill are passed over. */
  async pause(id: string, options: WriteOptions = {}): Promise<Schedule> {
    return this.setPaused("schedules.pause", id, options, true);
  }

  /** The slots that passed meanwhile are recorded, and not caught up. */
  async resume(id: string, options: WriteOptions = {}): Promise<Schedule> {
    return this.setPaused("schedules.resume", id, options, false);
  }

  /** Removes it and its history. Its runs stay. */
  async delete(id: string, options: WriteOptions = {}): Promise<void> {
    checkCall("schedules.delete", idArgument, { id });
    check("schedules.delete", options);
    const requestId = options.request_id;
    const parts = await this.parts();
    const { store, receipts, clock } = parts;
    const prefix = await receipts.write<string, string>(this.tenantId, {
      requestId,
      body: ["schedules.delete", id],
      replay: (answer) => answer,
      attempt: async (receipt) => {
        const stored = await this.require(parts, id);
        const schedule = { ...stored.schedule, ...DEFAULT_FIELDS };
        const writes = recordWrites(
          stored,
          { ...stored, schedule, deleted: true, due: [], queue: undefined, alarm_ms: null },
          [],
        );
        const answer = historyPrefix(stored);
        return (await writeOne(store, { documents: [...writes, ...receipt(answer)] })) ? answer : undefined;
      },
    });
    await removeAll(store, clock, documentsIn(store, HISTORY, { prefix }));
  }

  /** What became of each slot, newest first. */
  async history(id: string, query: PageQuery = {}): Promise<Page<ScheduleSlot>> {
    checkCall("schedules.history", idArgument, { id });
    check("schedules.history", query);
    const page = { ...query };
    const parts = await this.parts();
    const prefix = historyPrefix(await this.require(parts, id));
    return pageOf(parts.store, HISTORY, prefix, page, ({ body }) => JSON.parse(body));
  }

  /** One run for each business date from `from` to `to`, both included. It waits for none to end. */
  async backfill(request: BackfillRequest): Promise<BackfillResult> {
    check("schedules.backfill", request);
    const { id, from, to, overlap, request_id } = request;
    const dates = datesOf(request);
    const parts = await this.parts();
    const { receipts, scheduleKeeper } = parts;
    return receipts.write<BackfillResult, BackfillResult>(this.tenantId, {
      requestId: request_id,
      body: ["schedules.backfill", id, from, to, overlap ?? null],
      replay: (answer) => answer,
      attempt: async (receipt) => {
        const stored = await this.require(parts, id);
        return (overlap ?? stored.schedule.overlap) === "allow"
          ? receipts.record(receipt, await startDates(parts, stored, dates, request_id))
          : queueDates(parts, stored, dates, receipt).finally(() => scheduleKeeper.look());
      },
    });
  }

  /** Passes over the dates that are queued. A run that has started goes on, and so does the schedule. */
  async stopBackfill(id: string, options: WriteOptions = {}): Promise<Schedule> {
    checkCall("schedules.stopBackfill", idArgument, { id });
    check("schedules.stopBackfill", options);
    return this.save(options.request_id, ["schedules.stopBackfill", id], async (parts) => {
      const record = await this.require(parts, id);
      return record.queue ? edited(parts, record, {}, true) : { record, documents: [] };
    });
  }

  /** The next slots of an expression, in Unix seconds. */
  async preview(request: PreviewRequest): Promise<number[]> {
    check("schedules.preview", request);
    const { cron, timezone, after, count } = request;
    const calendar = await Calendar.of({ cron, timezone: timezone ?? DEFAULT_FIELDS.timezone });
    const start = typeof after === "number" ? after * 1000 : this.settings.clock.now();
    firstSlot(calendar, { cron }, start);
    const slots: number[] = [];
    for (const slot of calendar.slotsAfter(start)) if (slots.push(slot / 1000) === (count ?? 5)) break;
    return slots;
  }

  private setPaused(
    call: "schedules.pause" | "schedules.resume",
    id: string,
    options: WriteOptions,
    paused: boolean,
  ): Promise<Schedule> {
    checkCall(call, idArgument, { id });
    check(call, options);
    return this.save(options.request_id, [call, id], async (parts) => {
      const record = await this.require(parts, id);
      const dropsQueue = paused && record.queue !== undefined;
      if (record.schedule.paused === paused && !dropsQueue) return { record, documents: [] };
      return edited(parts, record, { paused }, dropsQueue);
    });
  }

  /** A private copy of the fields that a request gives, with the default for each that is null. */
  private fieldsOf(request: CreateScheduleRequest | UpdateScheduleRequest): Partial<ScheduleFields> {
    const inputs = request.inputs ?? undefined;
    const given = {
      ...request,
      ...(inputs !== undefined && { inputs: freezeInputs(inputs, this.settings.host.limits).value }),
    };
    const defaults: Partial<ScheduleFields> = DEFAULT_FIELDS;
    return Object.fromEntries(
      FIELDS.filter((field) => given[field] !== undefined).map((field) => [field, given[field] ?? defaults[field]]),
    );
  }

  private async require({ store }: ScheduleParts, id: string): Promise<ScheduleRecord> {
    const record = await readRecord(store, tenantKey(this.tenantId, id));
    if (record && !record.deleted) return record;
    throw new FredicaError("schedule_not_found", `There is no schedule with the id ${quote(id)}.`, { id });
  }

  private async save(
    requestId: string | null | undefined,
    body: unknown,
    prepare: (parts: ScheduleParts) => Promise<Edit>,
  ): Promise<Schedule> {
    const parts = await this.parts();
    return parts.receipts.write<Schedule, Schedule>(this.tenantId, {
      requestId,
      body,
      replay: (answer) => answer,
      attempt: async (receipt) => {
        const { record, documents } = await prepare(parts);
        const answer = structuredClone(viewOfSchedule(record));
        // A write that fails may have been stored all the same.
        const writing = writeOne(parts.store, { documents: [...documents, ...receipt(answer)] });
        return (await writing.finally(() => parts.scheduleKeeper.look())) ? answer : undefined;
      },
    });
  }
}
