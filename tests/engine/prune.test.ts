import { expect, test } from "vitest";
import { faulty } from "./support/faulty-store";
import { echo, fail, flow, hold } from "./support/flows";
import { handClock } from "./support/hand-clock";
import { boot, onEachStore, refused } from "./support/harness";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const quick = (id) => flow([echo("a")], "", { id });

async function withRuns(boot, options = {}) {
  const clock = handClock("2030-05-01T08:00Z");
  const booted = await boot({ ...clock.options, systemDefinitions: [quick("one"), quick("two")], ...options });
  const ended = async (workflow_def_id, request = {}, { runs } = booted) =>
    (await runs.wait((await runs.start({ workflow_def_id, ...request })).id)).id;
  const left = async () => (await booted.runs.list({ limit: 1000 })).items.map(({ id }) => id).reverse();
  return { ...booted, clock, ended, left };
}

onEachStore((boot) => {
  test("age counts from a run's end, and an active run is never deleted", async () => {
    const { runs, clock, ended, left, start, held, wait } = await withRuns(boot);
    await ended("one");
    const [long, active] = [await start(flow([hold("long")])), await start(flow([hold("active")]))];
    clock.pass(2 * DAY);
    (await held("long")).finish();
    await wait(long);
    expect(await runs.prune({ older_than_ms: DAY })).toEqual({ deleted: 1 });
    expect(await left()).toEqual([long.id, active.id]);
    expect(await runs.prune({ older_than_ms: 0 })).toEqual({ deleted: 1 });
    (await held("active")).finish();
    expect((await wait(active)).status).toBe("completed");
  });

  test("keep_last is for each workflow and tenant, and a tenant prunes only its own", async () => {
    const { engine, runs, ended, left } = await withRuns(boot);
    const tenant = engine.forTenant("t");
    const ids = [];
    for (const [id, owner] of [["one"], ["two"], ["one", tenant], ["one", tenant], ["one"], ["two"]])
      ids.push(await ended(id, {}, owner));
    const dry = await ended("one", { dry_run: true });
    expect(await runs.prune({ keep_last: 1, older_than_ms: DAY })).toEqual({ deleted: 0 });
    expect(await tenant.runs.prune({ keep_last: 1 })).toEqual({ deleted: 1 });
    expect(await runs.prune({ keep_last: 1, workflow_def_id: "one" })).toEqual({ deleted: 1 });
    expect(await left()).toEqual([ids[1], ids[3], ids[4], ids[5], dry]);
  });

  test("a run that inherited from a pruned one keeps its results, and can be resumed", async () => {
    const { runs, run, resume, clock, called } = await withRuns(boot);
    const first = await run(flow([echo("a", { kept: 1 }), fail("b", { times: 2 })], "a>b"));
    clock.pass(DAY);
    const second = await resume(first);
    expect(await runs.prune({ older_than_ms: HOUR })).toEqual({ deleted: 1 });
    await refused(runs.resume(first.id), "run_not_found");
    expect(await resume(second)).toMatchObject({ status: "completed", context: { a: { kept: 1 } } });
    expect(called()).toEqual(["a", "b", "b", "b"]);
  });

  test("an old request starts nothing, until the host has it forgotten", async () => {
    const { runs, clock, ended, count } = await withRuns(boot);
    const id = await ended("one", { request_id: "pruned" });
    clock.pass(400 * DAY);
    await runs.prune({ older_than_ms: DAY });
    await refused(ended("one", { request_id: "pruned" }), "run_not_found", "carried out before", id);

    const kept = await ended("one", { request_id: "kept" });
    clock.pass(2 * DAY);
    await runs.prune({ forget_requests_after_ms: 403 * DAY });
    await refused(ended("one", { request_id: "pruned" }), "run_not_found");
    expect(await runs.prune({ forget_requests_after_ms: DAY })).toEqual({ deleted: 0 });
    expect(await ended("one", { request_id: "kept" })).toBe(kept);
    expect(count("a")).toBe(2);
    expect(await ended("one", { request_id: "pruned" })).not.toBe(id);
  });

  test("two engines prune 450 runs at once, and count each once", async () => {
    const { runs, store, clock, ended, left } = await withRuns(boot);
    const other = await boot({ store, ...clock.options, concurrency: 0 });
    await Promise.all(Array.from({ length: 450 }, () => ended("one")));
    const newest = (await left()).slice(-3);
    const [a, b] = await Promise.all([runs.prune({ keep_last: 3 }), other.runs.prune({ keep_last: 3 })]);
    expect([a.deleted + b.deleted, await left()]).toEqual([447, newest]);
  });
});

test("the mark of a resume outlives the run for an hour, and stays while the run does", async () => {
  const { runs, run, resume, clock, wait, store, count } = await withRuns(boot);
  const connection = await store.open(() => {});
  const marks = async () => (await connection.listDocuments("resumes", "", 10)).length;
  const first = await run(flow([fail("a", { times: 1 })]));

  // A second resume has read the run, and is held up while it is resumed and pruned.
  const slow = faulty(store);
  const late = await boot({ store: slow, ...clock.options, concurrency: 0 });
  slow.intercept = async (name, proceed) => {
    if (name !== "transact") return proceed();
    slow.intercept = undefined;
    await resume(first);
    await runs.prune({ keep_last: 0 });
    return proceed();
  };
  await refused(late.runs.resume(first.id), "run_not_found");
  expect([count("a"), await marks()]).toEqual([2, 1]);

  const second = await run(flow([fail("b")]));
  await runs.delete((await wait(await runs.resume(second.id))).id);
  clock.pass(HOUR);
  await runs.prune({ keep_last: 1 });
  expect(await marks()).toBe(1);
  await refused(runs.resume(second.id), "already_resumed");
});

test("a schedule's history follows the same rule, and the schedule goes on", async () => {
  const { engine, runs, clock } = await withRuns(boot);
  const { schedules } = engine;
  const { id } = await schedules.create({ workflow_def_id: "one", cron: "0 9 * * *" });
  const dates = async () => (await schedules.history(id)).items.map(({ business_date }) => business_date);
  clock.pass(5 * DAY);
  await expect.poll(async () => (await runs.list({ status: "completed" })).items, { timeout: 30_000 }).toHaveLength(1);
  await runs.prune({ keep_last: 2, workflow_def_id: "two" });
  expect(await dates()).toHaveLength(5);
  await runs.prune({ keep_last: 2 });
  expect(await dates()).toEqual(["2030-05-05", "2030-05-04"]);
  await runs.prune({ keep_last: 0 });
  clock.pass(HOUR);
  await expect.poll(dates, { timeout: 30_000 }).toEqual(["2030-05-06"]);
});

test("a prune with no rule deletes nothing", async () => {
  const { runs, ended, left } = await withRuns(boot);
  await ended("one");
  for (const request of [undefined, {}, { workflow_def_id: "one" }, { older_than_ms: Number.NaN }, { older_than: 1 }]) {
    await refused(runs.prune(request), "invalid_request");
  }
  expect(await left()).toHaveLength(1);
});
