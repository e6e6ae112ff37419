import { expect, test } from "vitest";
import { analyse, analysis, echo, fail, flow, media, merge, when } from "./support/flows";
import { boot, onEachStore, record, refused, statuses } from "./support/harness";

const inherited = (run) => run.nodes.filter((node) => node.inherited).map((node) => node.node_def_id);
const branches = flow(
  [when("c", "inputs.go"), echo("a", { v: 1 }), echo("b", { v: 2 }), merge("m", "%context.a.v ?? context.b.v%")],
  "c:true>a c:false>b a>m b>m",
);

onEachStore((boot) => {
  test("stop at a target, then go on from a node", async () => {
    const { run, rerun, called, runs } = await boot();
    const first = await run(media, { target_node_id: "transcode" });
    expect(statuses(first)).toEqual({ completed: "download transcode" });
    expect(first).toMatchObject({ status: "completed", total_nodes: 2, target_node_id: "transcode" });
    const second = await rerun(first, { start_node_id: "extract" });
    expect(called().slice(2)).toEqual(["extract", "transcribe", "burn"]);
    expect(second.context.burn).toEqual({ video: "v.flv" });
    expect(second).toMatchObject({ total_nodes: 4, done_nodes: 4, start_node_id: "extract", from_run_id: first.id });
    expect(inherited(second)).toEqual(["download", "transcode"]);
    await runs.delete(first.id);
    expect(await runs.get(second.id)).toEqual(second);
  });

  test("a start that lacks a predecessor", async () => {
    const { run, rerun, runs } = await boot();
    const first = await run(media, { target_node_id: "download" });
    await refused(rerun(first, { start_node_id: "extract" }), "start_context_missing", "transcode");
    expect((await runs.list()).items).toHaveLength(1);
  });

  test("a skipped target", async () => {
    const { run } = await boot();
    const ended = await run(branches, { inputs: { go: false }, target_node_id: "a" });
    expect(ended.status).toBe("completed");
    expect(statuses(ended)).toEqual({ completed: "c", skipped: "a" });
  });

  test("a start node runs afresh with new keys, on the earlier run's inputs and material", async () => {
    const { run, rerun, calls } = await boot();
    const nodes = [echo("a"), echo("b", ["%inputs.n%", "%material.m%"]), echo("c")];
    const first = await run(flow(nodes, "a>b b>c"), { inputs: { n: 1 }, material: { m: 2 } });
    const second = await rerun(first, { start_node_id: "b" });
    expect(second).toMatchObject({ inputs: { n: 1 }, context: { b: [1, 2] } });
    expect(new Set(calls.map(({ task }) => task.idempotencyKey)).size).toBe(5);
    expect((await rerun(first, { start_node_id: "b", inputs: { n: 9 } })).context.b).toEqual([9, 2]);
  });
});

test("edges outside the scope count as a condition's matches", async () => {
  const { run } = await boot();
  const definition = flow([when("c", '"b"'), echo("a"), echo("b"), echo("d")], "c:a>a c:b>b c:default>d");
  expect(statuses(await run(definition, { target_node_id: "a" }))).toEqual({ completed: "c", skipped: "a" });
  expect(statuses(await run(definition, { target_node_id: "d" }))).toEqual({ completed: "c", skipped: "d" });
});

test("an on_error edge that leaves the scope handles nothing", async () => {
  const { run } = await boot();
  const ended = await run(flow([fail("a"), echo("b"), echo("h")], "a>b a!>h"), { target_node_id: "b" });
  expect(ended.status).toBe("failed");
  expect(statuses(ended)).toEqual({ failed: "a" });
});

test("a start node runs though its branch was not taken", async () => {
  const { run, rerun } = await boot();
  const first = await run(branches, { inputs: { go: false } });
  const second = await rerun(first, { start_node_id: "a" });
  expect(second.context).toMatchObject({ a: { v: 1 }, m: 1 });
});

test("results may come from context, where a CONDITION's tells what was skipped", async () => {
  const { run, called } = await boot();
  const ended = await run(branches, { start_node_id: "m", context: { c: { keys: ["false"] }, b: { v: 5 } } });
  expect(statuses(ended)).toEqual({ completed: "c b m", skipped: "a" });
  expect(ended).toMatchObject({ total_nodes: 1, context: { m: 5 } });
  expect(inherited(ended)).toEqual(["c", "a", "b"]);
  expect(called()).toEqual([]);
});

test("context needs only direct predecessors and what templates must read", async () => {
  const { run } = await boot();
  const chain = (template) => flow([echo("far"), echo("near"), echo("z", template)], "far>near near>z");
  const request = { start_node_id: "z", context: { near: null } };
  expect((await run(chain("%context.far.v ?? 0%"), request)).context.z).toBe(0);
  await refused(run(chain("%context.far.v%"), request), "start_context_missing", "far");
  await refused(run(chain({}), { start_node_id: "z" }), "start_context_missing", "near");
});

test("context wins over the earlier run", async () => {
  const { run, rerun } = await boot();
  const first = await run(media);
  const second = await rerun(first, { start_node_id: "burn", context: { transcode: { from: "fixed.flv" } } });
  expect(second.context.burn).toEqual({ video: "fixed.flv" });
});

test("a predecessor that failed unhandled is missing", async () => {
  const { run, rerun } = await boot();
  const first = await run(flow([fail("a"), echo("b")], "a>b"));
  await refused(rerun(first, { start_node_id: "b" }), "start_context_missing", '"a"');
});

test("a handler can be the start node, and reads the inherited error", async () => {
  const { run, rerun } = await boot();
  const first = await run(flow([fail("a"), echo("h", "%context.a.error.code%")], "a!>h"));
  expect(await rerun(first, { start_node_id: "h" })).toMatchObject({
    status: "completed",
    context: { h: "task_failed" },
  });
});

test("a failure outside the scope does not fail the new run", async () => {
  const { run, rerun } = await boot();
  const first = await run(flow([fail("other"), echo("a"), echo("b")], "a>b"));
  expect((await rerun(first, { start_node_id: "b" })).status).toBe("completed");
});

test("a start and a target run what lies between them", async () => {
  const { run, called } = await boot();
  const context = { download: { path: "x" } };
  const ended = await run(media, { start_node_id: "extract", target_node_id: "transcribe", context });
  expect(called()).toEqual(["extract", "transcribe"]);
  expect(ended.total_nodes).toBe(2);
  await refused(
    run(media, { start_node_id: "extract", target_node_id: "transcode", context }),
    "invalid_request",
    "transcode",
  );
});

test("a slot and a for_each are inherited, and run afresh as start nodes", async () => {
  const { run, rerun, definitions, count } = await boot();
  await definitions.create(analysis);
  const nodes = [
    analyse("s", "zh"),
    echo("e", "%item%", { for_each: "%inputs.xs%" }),
    echo("z", ["%context.s.srt%", "%context.e%"]),
  ];
  const first = await run(flow(nodes, "s>e e>z"), { inputs: { xs: [1] } });
  const last = await rerun(first, { start_node_id: "z" });
  expect(last).toMatchObject({ total_nodes: 1, done_nodes: 1, context: { z: ["字幕", [1]] } });
  const whole = await rerun(first, { start_node_id: "s" });
  expect(inherited(whole)).toEqual([]);
  expect([count("s.zh"), count("e[0]")]).toEqual([2, 2]);
});

test("a start from an earlier run uses the edited workflow", async () => {
  const { run, rerun, definitions } = await boot();
  const first = await run(flow([echo("a", { v: 1 }), fail("b")], "a>b"));
  const nodes = [echo("a"), echo("b", "%context.a.v%")];
  await definitions.update({ id: first.workflow_def_id, expected_version: 1, nodes });
  const second = await rerun(first, { start_node_id: "b" });
  expect(second.workflow_def_ver).toBe(2);
  expect(record(second, "b").result).toBe(1);
});

test.each([
  [{ target_node_id: "transcod" }, /transcod.*transcode/],
  [{ start_node_id: "extrat" }, /extrat.*extract/],
  [{ start_node_id: "extract", context: { downlod: {} } }, /downlod.*download/],
  [{ context: { download: {} } }, /start_node_id/],
])("%j is refused with its fix", async (request, fix) => {
  const { run } = await boot();
  await refused(run(media, request), "invalid_request", fix);
});

test("an unknown earlier run is not found", async () => {
  const { run } = await boot();
  await refused(run(media, { start_node_id: "burn", from_run_id: "nope" }), "run_not_found", "nope");
});
