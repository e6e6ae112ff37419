import { AsyncLocalStorage } from "node:async_hooks";
import { expect, test } from "vitest";
import { diskError, faulty } from "./support/faulty-store";
import { echo, fail, flow, hold, task } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";
import { at, daily, days, eventually, iso, report, scheduled, story } from "./support/schedules";

const slow = flow([hold("a")], "", { id: "report" });
const approval = flow([{ id: "ask", type: "WAIT" }], "", { id: "report", output: "%run.business_date%" });

/** Lets a run of `approval` end, by default the schedule's last, and gives its business date. */
async function approve({ schedules, runs }, id?) {
  const run_id = id ?? (await schedules.get("daily")).last_run_id;
  await runs.signal({ run_id, node_id: "ask", value: true });
  return (await runs.wait(run_id)).output;
}

onEachStore((boot) => {
  test("a slot starts a guarded workflow with its inputs and business date", async () => {
    const fields = { cron: "0 1 * * *", timezone: "Asia/Shanghai", business_date_offset: -1, inputs: { shop: "one" } };
    const { engine, schedules, schedule, clock, wait } = await scheduled(boot, fields, { ...report, guarded: true });
    expect(iso(schedule.next_at)).toBe(at("01T17:00:00.000"));
    clock.set(at("01T17:00"));
    await eventually(() => story(engine)).toEqual(["01T17:00 started"]);

    const after = await schedules.get("daily");
    expect([after.version, iso(after.next_at)]).toEqual([1, at("02T17:00:00.000")]);
    expect(await wait({ id: after.last_run_id })).toMatchObject({
      schedule_id: "daily",
      output: { day: "2030-05-01", shop: "one" },
    });
    expect((await schedules.history("daily")).items).toMatchObject([
      { run_id: after.last_run_id, business_date: "2030-05-01" },
    ]);
  });

  test("three engines start one run for each slot, while the schedule is being edited", async () => {
    const { engine, clock, another, runs } = await scheduled(boot, { cron: "* * * * *", overlap: "allow" });
    const engines = [engine, (await another()).engine, (await another()).engine];
    for (let minute = 1; minute <= 12; minute++) {
      const edit = { id: "daily", expected_version: minute, cron: minute % 2 ? "*/1 * * * *" : "0-59 * * * *" };
      const editing = engines[minute % 3].schedules.update(edit);
      for (let turn = 0; turn < minute % 4; turn++) await new Promise(setImmediate);
      clock.pass(60_000);
      await editing;
      await eventually(() => story(engine)).toHaveLength(minute);
    }
    const minutes = Array.from({ length: 12 }, (_, n) => `01T08:${`${n + 1}`.padStart(2, "0")} started`);
    expect(await story(engine)).toEqual(minutes);
    expect((await runs.list()).items).toHaveLength(12);
  });

  test("a slot is skipped while the previous run is active", async () => {
    const { engine, clock, held, heard } = await scheduled(boot, {}, slow);
    clock.set(at("01T09:00"));
    const running = await held("a");
    clock.set(at("02T09:00"));
    await eventually(() => story(engine)).toEqual(["01T09:00 started", "02T09:00 overlap"]);
    running.finish();
    await heard("run.completed");
    clock.set(at("03T09:00"));
    await held("a", 2);
    expect((await story(engine)).at(-1)).toBe("03T09:00 started");
  });

  test("after downtime the newest slots are caught up one after another, and the rest recorded", async () => {
    const first = await scheduled(boot, { catch_up: 2 }, slow);
    await first.engine.stop();
    first.clock.set(at("04T12:00"));
    const keeper = await first.another({ only: ["ECHO"] });
    const { engine, held, runs } = await first.another({ firesSchedules: false });
    await eventually(() => story(engine)).toContain("02T09:00 missed");
    // The keeper came up before any worker that has the task type.
    await eventually(async () => first.clock.pass(5000) ?? story(engine)).toHaveLength(3);
    const running = await held("a");
    expect(await story(engine)).toEqual(["01T09:00 missed", "02T09:00 missed", "03T09:00 started"]);
    running.finish();
    await held("a", 2);
    expect((await runs.list()).items.map(({ business_date }) => business_date)).toEqual(["2030-05-04", "2030-05-03"]);
    expect(keeper.events.filter(({ type }) => type === "run.started")).toHaveLength(2);
  });

  test("a schedule that a process without tasks has made is fired by another", async () => {
    const { engine, schedules, clock, another } = await scheduled(boot, { paused: true }, report, { concurrency: 0 });
    const worker = await another();
    await schedules.resume("daily");
    clock.set(at("01T09:00"));
    await worker.heard("run.completed");
    expect(await story(engine)).toEqual(["01T09:00 started"]);
    expect(worker.events[0].type).toBe("run.started");
  });

  test("a backfill that may overlap starts each date once, even if it was cut short", async () => {
    let isDown = true;
    let lookups = 0;
    const materials = () => (++lookups > 2 && isDown ? Promise.reject(new Error("down")) : {});
    const { schedules, runs, wait } = await scheduled(
      boot,
      { material_id: "m", paused: true, overlap: "allow" },
      report,
      { materials },
    );
    const request = { id: "daily", from: "2028-02-27", to: "2028-03-01", request_id: "r" };
    const { details } = await refused(schedules.backfill(request), "material_unavailable", "2028-02-29");
    isDown = false;
    const { run_ids } = await schedules.backfill(request);
    expect(run_ids.slice(0, 2)).toEqual(details.run_ids);
    expect(await schedules.backfill(request)).toEqual({ run_ids, queued_dates: [] });

    const days = await Promise.all(run_ids.map(async (id) => (await wait({ id })).output.day));
    expect(days).toEqual(["2028-02-27", "2028-02-28", "2028-02-29", "2028-03-01"]);
    expect((await runs.list()).items).toHaveLength(4);
    const { items } = await schedules.history("daily");
    expect(items.map(({ run_id, backfill }) => backfill && run_id)).toEqual(run_ids.toReversed());
    await refused(schedules.backfill({ ...request, to: "2028-03-02" }), "idempotency_conflict");
  });

  test("a backfill runs one date after another, through a restart and with two engines", async () => {
    const { engine, schedules, another, clock } = await scheduled(boot, { paused: true }, approval);
    const request = { id: "daily", from: "2028-02-28", to: "2028-03-01", request_id: "r" };
    const answer = await schedules.backfill(request);
    expect(answer).toEqual({ run_ids: [expect.any(String)], queued_dates: ["2028-02-29", "2028-03-01"] });
    await engine.stop();

    const { engine: next } = await another();
    await another();
    expect(await next.schedules.backfill(request)).toEqual(answer);
    for (const [position, day] of ["2028-02-28", "2028-02-29", "2028-03-01"].entries()) {
      clock.pass(60_000);
      await eventually(() => days(next)).toContain(`${day} started`);
      expect((await next.schedules.get("daily")).queued_dates).toEqual(answer.queued_dates.slice(position));
      expect((await next.runs.list()).items).toHaveLength(position + 1);
      expect(await approve(next)).toBe(day);
    }
  });

  test("each tenant has its own schedules, and their runs are its own", async () => {
    const { engine, schedules, clock } = await scheduled(boot, { paused: true });
    const [one, other] = [engine.forTenant("t"), engine.forTenant("t2")];
    await refused(one.schedules.create(daily), "definition_not_found");
    await one.definitions.create(report);
    await one.schedules.create(daily);
    clock.set(at("01T09:00"));
    await eventually(() => story(one)).toEqual(["01T09:00 started"]);
    expect((await one.runs.list()).items).toMatchObject([{ tenant_id: "t", schedule_id: "daily" }]);
    expect([(await schedules.list()).items.length, await story(engine)]).toEqual([1, []]);
    expect((await other.schedules.list()).items).toEqual([]);
    for (const call of ["get", "pause", "history", "delete"])
      await refused(other.schedules[call]("daily"), "schedule_not_found");
  });

  test("a deleted schedule never fires, and its id starts afresh", async () => {
    const { engine, schedules, clock, runs } = await scheduled(boot);
    clock.set(at("01T09:00"));
    await eventually(() => story(engine)).toHaveLength(1);
    for (const _ of "12") await schedules.delete("daily", { request_id: "r" });
    expect((await schedules.list()).items).toEqual([]);
    clock.set(at("02T09:30"));
    await schedules.create({ ...daily, cron: "0 10 * * *" });
    clock.set(at("02T10:00"));
    await eventually(() => story(engine)).toEqual(["02T10:00 started"]);
    expect((await runs.list()).items).toHaveLength(2);
  });
});

test("an edit just after a slot has come does not lose it", async () => {
  const { engine, schedules, clock, another } = await scheduled(boot, {}, report, { firesSchedules: false });
  clock.set(at("01T09:00:01"));
  await schedules.update({ id: "daily", expected_version: 1, cron: "0 8 * * *" });
  await (await another()).heard("run.completed");
  expect(await story(engine)).toEqual(["01T09:00 started"]);
  expect(iso((await schedules.get("daily")).next_at)).toBe(at("02T08:00:00.000"));
});

test("a clock that is set back repeats no slot", async () => {
  const { engine, schedules, clock } = await scheduled(boot);
  clock.set(at("01T09:00"));
  await eventually(() => story(engine)).toHaveLength(1);
  clock.set(at("01T08:59"));
  const edited = await schedules.update({ id: "daily", expected_version: 1, cron: "0 9,10 * * *" });
  expect(iso(edited.next_at)).toBe(at("01T10:00:00.000"));
});

test("slots during a pause are recorded, and not caught up", async () => {
  const { engine, schedules, clock } = await scheduled(boot);
  expect(await schedules.pause("daily")).toMatchObject({ paused: true, next_at: null, version: 2 });
  expect((await schedules.pause("daily")).version).toBe(2);
  clock.set(at("02T09:00:05"));
  await schedules.resume("daily");
  clock.set(at("03T09:00"));
  await eventually(() => story(engine)).toEqual(["01T09:00 paused", "02T09:00 paused", "03T09:00 started"]);
});

test.each([
  [0, "02T09:00:59", ["01T09:00 missed", "02T09:00 started"]],
  [0, "02T09:01:01", ["01T09:00 missed", "02T09:00 missed"]],
  [1, "01T09:01:01", ["01T09:00 started"]],
  [null, "03T08:00", ["01T09:00 missed", "02T09:00 started"]],
  [1, "03T09:00:10", ["01T09:00 missed", "02T09:00 started", "03T09:00 started"]],
])("with catch_up %s, an engine that is back at %s", async (catch_up, time, expected) => {
  const { engine, clock } = await scheduled(boot, { catch_up });
  clock.set(at(time));
  await eventually(() => story(engine)).toEqual(expected);
});

test("a year's gap in a schedule for every second is told in full, in 103 entries", async () => {
  const { engine, schedules, clock } = await scheduled(boot, { cron: "* * * * * *" });
  clock.set("2031-05-01T08:00Z");
  await eventually(() => story(engine)).toHaveLength(103);
  const { items } = await schedules.history("daily", { limit: 1000 });
  const slots = items.reduce(
    (sum, { scheduled_at, until_at }) => sum + (until_at ?? scheduled_at) - scheduled_at + 1,
    0,
  );
  expect(slots).toBe(365 * 86_400);
  const first = await schedules.history("daily", { limit: 2 });
  expect((await schedules.history("daily", { limit: 2, cursor: first.next_cursor })).items).toEqual(items.slice(2, 4));
});

test("a run that resumes the previous one is an overlap too", async () => {
  const { engine, schedules, clock, runs, heard, held } = await scheduled(
    boot,
    {},
    flow([fail("a", { times: 1 }), hold("b")], "a>b", { id: "report" }),
  );
  clock.set(at("01T09:00"));
  await heard("run.failed");
  await runs.resume((await schedules.get("daily")).last_run_id);
  await held("b");
  clock.set(at("02T09:00"));
  await eventually(() => story(engine)).toEqual(["01T09:00 started", "02T09:00 overlap"]);
});

test("a run that resumes the previous one stays an overlap once that has been pruned", async () => {
  const definition = flow([fail("a", { times: 1 }), hold("b")], "a>b", { id: "report" });
  const { engine, schedules, clock, runs, heard, held } = await scheduled(boot, {}, definition);
  clock.set(at("01T09:00"));
  await heard("run.failed");
  await runs.resume((await schedules.get("daily")).last_run_id);
  await held("b");
  clock.set(at("02T08:00"));
  expect(await runs.prune({ keep_last: 0 })).toEqual({ deleted: 1 });
  clock.set(at("02T09:00"));
  await eventually(() => story(engine)).toEqual(["02T09:00 overlap"]);
});

test("a slot that comes during a backfill goes before the next date", async () => {
  const { engine, schedules, clock } = await scheduled(boot, {}, approval);
  await schedules.backfill({ id: "daily", from: "2020-01-01", to: "2020-01-02" });
  clock.set(at("01T09:00"));
  await eventually(async () => iso((await schedules.get("daily")).next_at)).toBe(at("02T09:00:00.000"));
  clock.set(at("02T09:00"));
  await eventually(() => days(engine)).toEqual(["2020-01-01 started", "2030-05-02 overlap"]);
  for (const day of ["2020-01-01", "2030-05-01", "2020-01-02"]) {
    await eventually(() => days(engine)).toContain(`${day} started`);
    expect(await approve(engine)).toBe(day);
  }
});

test("a backfill can choose its own overlap", async () => {
  const { engine, schedules, clock } = await scheduled(boot, {}, approval);
  const range = { id: "daily", from: "2020-01-01", to: "2020-01-02" };
  expect((await schedules.backfill({ ...range, overlap: "allow" })).run_ids).toHaveLength(2);

  await schedules.update({ id: "daily", expected_version: 1, overlap: "allow" });
  const { run_ids } = await schedules.backfill({ id: "daily", from: "2021-01-01", to: "2021-01-02", overlap: "skip" });
  clock.set(at("01T09:00"));
  await eventually(() => days(engine)).toContain("2030-05-01 started");
  await approve(engine, run_ids[0]);
  await eventually(() => days(engine)).toContain("2021-01-02 started");
});

test("stopping a backfill passes over its dates, and leaves the schedule on", async () => {
  const { engine, schedules } = await scheduled(boot, {}, approval);
  await schedules.backfill({ id: "daily", from: "2020-01-01", to: "2020-01-02" });
  expect(await schedules.stopBackfill("daily")).toMatchObject({ queued_dates: [], paused: false });
  expect(await days(engine)).toEqual(["2020-01-01 started", "2020-01-02 paused"]);
});

test("a date is queued once, the queue has a limit, and a pause empties it", async () => {
  const { engine, schedules } = await scheduled(boot, { paused: true }, approval);
  const range = { id: "daily", from: "2020-01-02", to: "2020-01-03" };
  await schedules.backfill({ ...range, from: "2020-01-01" });
  expect(await schedules.backfill(range)).toEqual({ run_ids: [], queued_dates: ["2020-01-02", "2020-01-03"] });
  await refused(schedules.backfill({ id: "daily", from: "2010-01-01", to: "2012-09-26" }), "limit_exceeded", "1002");
  const edited = await schedules.update({ ...(await schedules.get("daily")), expected_version: 1, name: "Edited" });
  expect(edited.queued_dates).toEqual(["2020-01-02", "2020-01-03"]);

  expect((await schedules.pause("daily")).queued_dates).toEqual([]);
  await schedules.backfill({ ...range, from: "2020-01-03" });
  await schedules.pause("daily");
  expect(await days(engine)).toEqual([
    "2020-01-01 started",
    "2020-01-02 paused",
    "2020-01-03 paused",
    "2020-01-03 paused",
  ]);
});

test("a queued date that cannot start is tried for a minute and recorded, and the next goes on", async () => {
  let lookups = 0;
  let isDown = true;
  const materials = () => (++lookups > 1 && isDown ? Promise.reject(new Error("down")) : {});
  const { engine, schedules, clock } = await scheduled(boot, { material_id: "m" }, report, { materials });
  const after = (ms) => () => {
    clock.pass(ms);
    return days(engine);
  };
  await schedules.backfill({ id: "daily", from: "2020-01-01", to: "2020-01-03" });
  await eventually(after(5000)).toContain("2020-01-02 refused");
  expect(lookups).toBeGreaterThan(2);
  isDown = false;
  await eventually(after(5000)).toEqual(["2020-01-01 started", "2020-01-02 refused", "2020-01-03 started"]);
});

test.each([
  ["0/20 9 * * *", "0,20,40 9 * * *"],
  ["0 9, 17 * * *", "0 9,17 * * *"],
  ["0 9 * * Monday–Friday", "0 9 * * 1-5"],
  ["０　９　＊　＊　＊", "0 9 * * *"],
  ["0 0 9 ? * FRI#2", "0 9 * * 5#2"],
])("%s is read as %s", async (typed, plain) => {
  const { schedules } = await scheduled(boot);
  expect(await schedules.preview({ cron: typed })).toEqual(await schedules.preview({ cron: plain }));
});

test("a refused start is recorded with its cause, and the schedule goes on", async () => {
  const { engine, schedules, definitions, clock } = await scheduled(boot);
  await definitions.update({ id: "report", expected_version: 1, input_schema: { type: "object", required: ["shop"] } });
  clock.set(at("01T09:00"));
  await eventually(() => story(engine)).toEqual(["01T09:00 refused"]);
  const [{ error }] = (await schedules.history("daily")).items;
  expect(error).toEqual({ code: "invalid_inputs", message: expect.stringContaining("shop") });
  // It can be paused although it cannot start.
  await schedules.pause("daily");
  await schedules.update({ id: "daily", expected_version: 2, inputs: { shop: "one" }, paused: false });
  clock.set(at("02T09:00"));
  await eventually(() => story(engine)).toEqual(["01T09:00 refused", "02T09:00 started"]);
});

test("a lookup that keeps failing is tried for a minute", async () => {
  let lookups = 0;
  const materials = () => Promise.reject(new Error(`down ${++lookups}`));
  const { engine, clock } = await scheduled(boot, { material_id: "m" }, report, { materials });
  clock.set(at("01T09:00"));
  await eventually(async () => clock.pass(5000) ?? story(engine)).toEqual(["01T09:00 refused"]);
  expect(lookups).toBeGreaterThan(1);
});

test("the next slot ends those tries, so that the cause is recorded however short the period", async () => {
  const materials = () => Promise.reject(new Error("down"));
  const { engine, clock } = await scheduled(boot, { cron: "* * * * * *", material_id: "m" }, report, { materials });
  clock.pass(1000);
  await eventually(() => story(engine)).toEqual(["01T08:00 refused"]);
});

test("the async context of one caller does not reach the start of another's slot", async () => {
  const storage = new AsyncLocalStorage();
  const contexts = [];
  const materials = () => contexts.push(storage.getStore()) && {};
  const { clock, heard } = await scheduled(boot, { material_id: "m" }, report, { materials });
  await new Promise(setImmediate);
  storage.run("a request", () => clock.set(at("01T09:00")));
  await heard("run.started");
  expect(contexts).toEqual([undefined]);
});

test.each(["lost", "stored"])("a commit that fails and is %s gives one run", async (fate) => {
  const first = await scheduled(boot, {}, report, { firesSchedules: false });
  const store = faulty(first.store);
  const { engine, runs } = await first.another({ store });
  engine.on("error", () => {});
  let faults = 2;
  store.intercept = async (name, proceed) => {
    if (name !== "transact" || faults-- <= 0) return proceed();
    if (fate === "stored") await proceed();
    throw diskError();
  };
  first.clock.set(at("01T09:00"));
  await eventually(async () => first.clock.pass(1000) ?? (await runs.list({ status: "completed" })).items).toHaveLength(
    1,
  );
  expect([await story(engine), (await runs.list()).items.length]).toEqual([["01T09:00 started"], 1]);
});

test("300 schedules cost one document for each look, and all fire together", async () => {
  const first = await scheduled(boot, {}, report, { firesSchedules: false });
  for (let n = 1; n < 300; n++) await first.schedules.create({ ...daily, id: `s${n}` });
  const store = faulty(first.store);
  const reads = [];
  store.intercept = async (name, proceed, [collection]) => {
    const answer = await proceed();
    if (/Document/.test(name) && collection.startsWith("schedule")) reads.push([answer].flat().length);
    return answer;
  };
  const { events } = await first.another({ store });
  await eventually(async () => (await first.start(flow([echo("a")]))) && reads.length).toBeGreaterThan(5);
  // All are read once, as the engine starts, for any that a wrong clock has left in the future.
  expect(reads.filter((count) => count !== 1)).toEqual([200, 100]);

  first.clock.set(at("01T09:00"));
  await eventually(() => events.filter(({ type }) => type === "run.started")).toHaveLength(300);
  const page = await first.schedules.list({ limit: 299 });
  expect((await first.schedules.list({ cursor: page.next_cursor })).items).toMatchObject([{ id: "s99" }]);
});

test("an update keeps absent fields, resets null ones, and takes what was read", async () => {
  const { schedules, schedule } = await scheduled(boot, { name: "Daily", timezone: "Asia/Tokyo", catch_up: 5 });
  const request = { ...schedule, expected_version: 1, name: undefined, timezone: null, request_id: "r" };
  const updated = await schedules.update(request);
  expect(updated).toMatchObject({ name: "Daily", timezone: "UTC", catch_up: 5, version: 2 });
  expect(await schedules.update(request)).toEqual(updated);
  await refused(schedules.update({ id: "daily", expected_version: 1 }), "version_conflict", "schedule");
  await refused(
    schedules.update({ id: "daily", expected_version: 2, workflow_def_id: "nope" }),
    "definition_not_found",
  );
  expect((await schedules.list({ workflow_def_id: "nope" })).items).toEqual([]);
});

test("a schedule that could never run is refused", async () => {
  const { schedules, definitions } = await scheduled(boot);
  await definitions.create({ ...flow([task("t", "NOPE")]), id: "draft", draft: true });
  for (const [fields, code, cause] of [
    [{ id: "daily" }, "schedule_exists", "daily"],
    [{ cron: "61 * * * *" }, "invalid_schedule", "minute: 61"],
    [{ cron: "0 0 30 2 *" }, "invalid_schedule", "never"],
    [{ cron: "2031-01-01T09:00:00" }, "invalid_schedule", "time of day"],
    [{ cron: "0 12 * * ? *" }, "invalid_schedule", "year"],
    [{ cron: "0 0 12 ? * 2-6" }, "invalid_schedule", "Quartz"],
    [{ cron: "every day" }, "invalid_schedule", "minute, hour"],
    [{ timezone: "Mars/Olympus" }, "invalid_schedule", "Mars"],
    [{ timezone: "BST" }, "invalid_schedule", "BST"],
    [{ time_zone: "UTC" }, "invalid_request", 'mean "timezone"'],
    [{ inputs: [] }, "invalid_inputs", "object"],
    [{ target_node_id: "z" }, "invalid_request", "target_node_id"],
    [{ workflow_def_id: "draft" }, "invalid_definition", "draft"],
  ]) {
    await refused(schedules.create({ ...daily, id: null, ...fields }), code, cause);
  }
  await refused(schedules.backfill({ id: "daily", from: "2030-01-02", to: "2030-01-01" }), "invalid_request", "after");
  await refused(schedules.backfill({ id: "daily", from: "2030-02-30", to: "2030-03-01" }), "invalid_request", "from");
  await refused(schedules.backfill({ id: "daily", from: "2030-01-01", to: "2300-01-01" }), "limit_exceeded", "1000");
  await refused(schedules.preview({ cron: "@daily", after: Date.now() }), "invalid_request", "milliseconds");
});
