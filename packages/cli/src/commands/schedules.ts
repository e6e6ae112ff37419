import type { Schedule, ScheduleSlot } from "@fredica/core";
import type { HostOptions } from "../host/host-options";
import { type Host, withEngine, withHost, withRecords } from "../host/open-engine";
import { type InputOptions, readInputs } from "../run/inputs";
import { warnIfNoWorker } from "../run/no-worker";
import { counted } from "../terminal/counted";
import { type Layout, printList, readPages } from "../terminal/listing";
import { confirm, confirmMade, printJson, printResult } from "../terminal/streams";
import { formatTime } from "../terminal/times";
import { printValue } from "../terminal/yaml-output";
import { savedIdOf } from "../workflow-file/import-file";

interface ScheduleOptions extends HostOptions, InputOptions {
  id?: string;
  name?: string;
  cron?: string;
  timezone?: string;
  dateOffset?: number;
  overlap?: Schedule["overlap"];
  catchUp?: number;
  paused?: boolean;
}

const localZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

function nextOf({ paused, next_at, timezone }: Schedule): string {
  if (paused) return "paused";
  return next_at === null ? "never" : `${formatTime(next_at, timezone)} ${timezone}`;
}

const LAYOUT: Layout<Schedule> = {
  columns: {
    ID: ({ id }) => id,
    CRON: ({ cron }) => cron,
    NEXT: nextOf,
    WORKFLOW: ({ workflow_def_id }) => workflow_def_id,
    NAME: ({ name }) => name,
  },
  ifNone: "No schedules.",
};

function fieldsIn({ name, cron, timezone, dateOffset, overlap, catchUp }: ScheduleOptions) {
  return { name, cron, timezone, business_date_offset: dateOffset, overlap, catch_up: catchUp };
}

function remindOfWorker(host: Host, options: HostOptions): Promise<void> {
  return warnIfNoWorker(host, options, "Schedules need one");
}

export function list(options: HostOptions): Promise<void> {
  return withRecords(options, async ({ schedules }) =>
    printList(await readPages((page) => schedules.list(page)), LAYOUT, options.json),
  );
}

export function create(workflow: string, options: ScheduleOptions & { cron: string }): Promise<void> {
  return withHost(options, { kind: "dispatcher" }, async (host) => {
    const { definitions, schedules } = host.engine;
    const { id, cron, paused, timezone = localZone() } = options;
    // Before a file is imported, so that a mistyped time changes nothing.
    await schedules.preview({ cron, timezone, count: 1 });
    const workflow_def_id = await savedIdOf(host.engine, workflow);
    const inputs = await readInputs(options, await definitions.get(workflow_def_id));
    const made = await schedules.create({ ...fieldsIn(options), id, workflow_def_id, cron, timezone, inputs, paused });
    confirmMade(options, made, `Created the schedule ${made.id}. Next: ${nextOf(made)}.`);
    if (!paused) await remindOfWorker(host, options);
  });
}

export function update(id: string, options: ScheduleOptions): Promise<void> {
  return withEngine(options, async ({ definitions, schedules }) => {
    const before = await schedules.get(id);
    const inputs = { ...before.inputs, ...(await readInputs(options, await definitions.get(before.workflow_def_id))) };
    const after = await schedules.update({ ...fieldsIn(options), id, expected_version: before.version, inputs });
    confirm(options, after, `Updated ${id}. Next: ${nextOf(after)}.`);
  });
}

export function show(id: string, options: HostOptions & { limit: number }): Promise<void> {
  return withRecords(options, async ({ schedules }) => {
    const schedule = await schedules.get(id);
    const history = await readPages((page) => schedules.history(id, page), options.limit);
    if (options.json) return printJson({ ...schedule, history });
    const { name, workflow_def_id, cron, timezone, inputs, business_date_offset, overlap, catch_up } = schedule;
    const next = nextOf(schedule);
    printValue({
      id,
      name: name ?? undefined,
      workflow: workflow_def_id,
      cron,
      next,
      inputs,
      business_date_offset,
      overlap,
      catch_up,
      queued_dates: schedule.queued_dates.length > 0 ? schedule.queued_dates : undefined,
    });
    printResult("");
    const columns: Layout<ScheduleSlot>["columns"] = {
      TIME: (slot) => formatTime(slot.scheduled_at, timezone),
      DATE: (slot) => slot.business_date,
      STATUS: (slot) => slot.status,
      "RUN OR REASON": (slot) => slot.run_id ?? [slot.reason, slot.error?.message].filter(Boolean).join(": "),
    };
    printList(history, { columns, ifNone: "Its first time has not come yet." });
  });
}

export function pause(id: string, options: HostOptions): Promise<void> {
  return withRecords(options, async ({ schedules }) => confirm(options, await schedules.pause(id), `Paused ${id}.`));
}

export function resume(id: string, options: HostOptions): Promise<void> {
  return withHost(options, { kind: "records" }, async (host) => {
    const schedule = await host.engine.schedules.resume(id);
    confirm(options, schedule, `Resumed ${id}. Next: ${nextOf(schedule)}.`);
    await remindOfWorker(host, options);
  });
}

export function remove(id: string, options: HostOptions): Promise<void> {
  return withRecords(options, async ({ schedules }) => {
    await schedules.delete(id);
    confirm(options, { id }, `Deleted ${id}.`);
  });
}

export function backfill(
  id: string,
  options: HostOptions & { from: string; to: string } & Pick<ScheduleOptions, "overlap">,
): Promise<void> {
  return withHost(options, { kind: "dispatcher" }, async (host) => {
    const { from, to, overlap } = options;
    const answer = await host.engine.schedules.backfill({ id, from, to, overlap });
    const queued = answer.queued_dates.length > 0 ? `, and queued ${counted(answer.queued_dates.length, "date")}` : "";
    if (!options.json) for (const runId of answer.run_ids) printResult(runId);
    confirm(options, answer, `Started ${counted(answer.run_ids.length, "run")}${queued}.`);
    await remindOfWorker(host, options);
  });
}

export function stopBackfill(id: string, options: HostOptions): Promise<void> {
  return withRecords(options, async ({ schedules }) =>
    confirm(options, await schedules.stopBackfill(id), `${id} has no dates queued now.`),
  );
}

export function preview(cron: string, options: HostOptions & { timezone?: string; limit: number }): Promise<void> {
  return withRecords(options, async ({ schedules }) => {
    const { timezone = localZone(), limit } = options;
    const times = await schedules.preview({ cron, timezone, count: limit });
    if (options.json) printJson({ timezone, times });
    else for (const at of times) printResult(`${formatTime(at, timezone)} ${timezone}`);
  });
}
