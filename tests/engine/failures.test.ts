import { expect, test } from "vitest";
import { echo, fail, flow, hold, merge, when } from "./support/flows";
import { boot, expectFailure, onEachStore, record, statuses } from "./support/harness";
import { aborted } from "./support/tasks";

onEachStore((boot) => {
  test("there is no retry by default, and other branches finish", async () => {
    const { start, wait, held, heard, count, runs } = await boot();
    const nodes = [echo("s"), fail("a"), echo("a2"), hold("b"), echo("b2"), merge("m")];
    const started = await start(flow(nodes, "s>a a>a2 s>b b>b2 a2>m b2>m"));
    await heard("node.failed", "a");
    expect(await runs.get(started.id)).toMatchObject({ status: "running", error: null, completed_at: null });
    (await held("b")).finish();
    const ended = await wait(started);
    expect(statuses(ended)).toEqual({ completed: "s b b2", failed: "a" });
    expect(ended).toMatchObject({ status: "failed", total_nodes: 6, done_nodes: 3, output: null });
    expect(ended.error).toEqual({ node_id: "a", code: "task_failed", message: "failed on purpose" });
    expect(Object.keys(ended.context)).toEqual(["s", "b", "b2"]);
    expect(count("a")).toBe(1);
  });

  test("fail_fast cancels the other active nodes", async () => {
    const { start, wait, held } = await boot();
    const started = await start(flow([hold("b"), hold("a"), echo("b2")], "b>b2", { fail_fast: true }));
    const other = await held("b");
    (await held("a")).fail();
    const ended = await wait(started);
    expect(statuses(ended)).toEqual({ failed: "a", cancelled: "b" });
    expect(ended).toMatchObject({ status: "failed", error: { node_id: "a" } });
    await aborted(other.task.signal);
  });

  test("a fallback", async () => {
    const { run } = await boot();
    const nodes = [fail("a"), echo("ok"), echo("plan_b", { why: "%context.a.error.code%" }), echo("z")];
    const ended = await run(flow(nodes, "a>ok a!>plan_b ok>z plan_b>z"));
    expect(statuses(ended)).toEqual({ completed: "plan_b z", failed: "a", skipped: "ok" });
    expect(ended).toMatchObject({ status: "completed", error: null, done_nodes: 4 });
    expect(ended.context.a).toEqual({ error: { code: "task_failed", message: "failed on purpose" } });
    expect(ended.context.plan_b).toEqual({ why: "task_failed" });
  });
});

test.each([
  ["a", "b"],
  ["b", "a"],
])("run.error is the first failure in the definition, when %s fails before %s", async (...order) => {
  const { start, wait, held, heard } = await boot();
  const started = await start(flow([hold("a"), hold("b"), echo("first")], "first>a"));
  for (const id of order) {
    (await held(id)).fail(new Error(`${id} broke`));
    await heard("node.failed", id);
  }
  expect((await wait(started)).error).toMatchObject({ node_id: "a", message: "a broke" });
});

test("an on_error edge is dead when its source completes or is skipped", async () => {
  const { run } = await boot();
  const nodes = [when("c", "true"), echo("a"), echo("b"), echo("ha"), echo("hb")];
  const ended = await run(flow(nodes, "c:true>a c:false>b a!>ha b!>hb"));
  expect(statuses(ended)).toEqual({ completed: "c a", skipped: "b ha hb" });
});

test("a handler's own failure is the run's error", async () => {
  const { run } = await boot();
  expect((await run(flow([fail("a"), fail("h")], "a!>h"))).error.node_id).toBe("h");
});

test("a handler runs only once the retries are used up", async () => {
  const { run, called } = await boot();
  await run(flow([fail("a", {}, { max_retries: 2, retry_delay_ms: 0 }), echo("h")], "a!>h"));
  expect(called()).toEqual(["a", "a", "a", "h"]);
});

test("a MERGE's failure can be handled", async () => {
  const { run } = await boot();
  const ended = await run(flow([merge("m", "%inputs.gone%"), echo("h")], "m!>h"));
  expect(ended.status).toBe("completed");
  expectFailure(ended, "m", "template_unresolved");
});

test("fail_fast lets a handled failure and a retry pass", async () => {
  const { start, wait, held, heard } = await boot();
  const nodes = [fail("a"), echo("h"), fail("r", { times: 1 }, { max_retries: 1, retry_delay_ms: 0 }), hold("b")];
  const started = await start(flow(nodes, "a!>h", { fail_fast: true }));
  await Promise.all([heard("node.completed", "h"), heard("node.completed", "r")]);
  (await held("b")).finish();
  expect((await wait(started)).status).toBe("completed");
});

test("fail_fast never calls a task that was still queued", async () => {
  const { run, called } = await boot({ concurrency: 1 });
  const ended = await run(flow([fail("a", {}, { priority: 1 }), echo("b")], "", { fail_fast: true }));
  expect(record(ended, "b")).toMatchObject({ status: "cancelled", attempts: 0 });
  expect(called()).toEqual(["a"]);
});

test("fail_fast calls no task when a node fails as the run starts", async () => {
  const { run, called } = await boot();
  const ended = await run(flow([echo("b"), merge("m", "%inputs.gone%"), echo("c")], "", { fail_fast: true }));
  expect(ended.error.node_id).toBe("m");
  expect(called()).toEqual([]);
});
