import { expect, test } from "vitest";
import { analyse, analysis, echo, fail, flow, hold, merge, slot, when } from "./support/flows";
import { boot, expectFailure, onEachStore, record, refused, statuses } from "./support/harness";
import { aborted } from "./support/tasks";

const child = (nodes, wiring = "", more = {}) => flow(nodes, wiring, { id: "child", ...more });

onEachStore((boot) => {
  test("two uses of one child, and a clashing id", async () => {
    const { run, definitions } = await boot();
    await definitions.create(analysis);
    const end = echo("end", { both: "%context.one.srt%/%context.two.srt%" });
    const nodes = [
      echo("analyze", { lang: "zh" }),
      analyse("one", "%context.analyze.lang%"),
      analyse("two", "en"),
      end,
    ];
    const ended = await run(flow(nodes, "analyze>one analyze>two one>end two>end"));
    expect(statuses(ended)).toEqual({
      completed: "analyze one one.analyze one.pick one.zh two two.analyze two.pick two.en end",
      skipped: "one.en two.zh",
    });
    expect(ended.context.end).toEqual({ both: "字幕/subs" });
    expect(Object.keys(ended.context)).toEqual(["analyze", "one", "two", "end"]);
    expect(ended.total_nodes).toBe(12);
  });

  test("skipped whole", async () => {
    const { run, definitions } = await boot();
    await definitions.create(analysis);
    const ended = await run(flow([when("c", "false"), analyse("s", "zh")], "c:true>s"));
    expect(statuses(ended)).toEqual({ completed: "c", skipped: "s s.analyze s.pick s.zh s.en" });
  });

  test("a run keeps its child's version, through an edit, a deletion and a restart", async () => {
    const first = await boot({ concurrency: 0 });
    await first.definitions.create(child([echo("t", { v: "old" })], "", { output: "%context.t.v%" }));
    const started = await first.start(flow([echo("a"), slot("s", "child")], "a>s"));
    await first.definitions.delete("child");
    await first.definitions.create(child([echo("other")], "", { output: "new" }));
    await first.engine.stop();
    const second = await boot({ store: first.store });
    expect((await second.wait(started)).context.s).toBe("old");
    expect((await second.rerun(started, { start_node_id: "s" })).context.s).toBe("new");
  });

  test("deleting a child names its users, which then cannot start", async () => {
    const { definitions, runs } = await boot();
    await definitions.create(child([echo("t")]));
    await definitions.create(flow([slot("s", "child")], "", { id: "parent" }));
    await runs.start({ workflow_def_id: "parent" });
    expect(await definitions.delete("child")).toEqual({ referenced_by: ["parent"] });
    const error = await refused(runs.start({ workflow_def_id: "parent" }), "invalid_definition", "child");
    expect(error.details.errors).toMatchObject([{ code: "unknown_sub_workflow", node_id: "s" }]);
  });
});

test("the result is the output mapping, else the child's output, else {}", async () => {
  const { run, definitions } = await boot();
  await definitions.create(child([echo("t", { v: 1 })], "", { output: ["%context.t.v%"] }));
  await definitions.create(flow([], "", { id: "empty" }));
  const output_mapping = { v: "%sub.t.v%", outer: "%context.plain%", n: "%inputs.n%" };
  const nodes = [slot("plain", "child"), slot("mapped", "child", { output_mapping }), slot("bare", "empty")];
  const ended = await run(flow(nodes, "plain>mapped"), { inputs: { n: 2 } });
  expect(ended.context).toEqual({ plain: [1], mapped: { v: 1, outer: [1], n: 2 }, bare: {} });
});

test("a child sees its own inputs and nodes, and the run's material", async () => {
  const { run, definitions } = await boot();
  const view = echo("view", ["%inputs%", "%context%", "%material.m%"]);
  const check = when("c", 'Object.keys(ctx).join() === "t" && inputs.outer === undefined && material.m === 1');
  await definitions.create(child([echo("t", 1), check, view], "t>c c:true>view", { output: "%context.view%" }));
  const nodes = [echo("before"), slot("s", "child", { input_mapping: { given: true } })];
  const ended = await run(flow(nodes, "before>s"), { inputs: { outer: 1 }, material: { m: 1 } });
  expect(ended.context.s).toEqual([{ given: true }, { t: 1, c: { keys: ["true"] } }, 1]);
});

test("the input mapping is checked against the child's schema, and gets its defaults", async () => {
  const { run, definitions, count } = await boot();
  const input_schema = { type: "object", properties: { n: { type: "number" }, mode: { default: "fast" } } };
  await definitions.create(child([echo("t")], "", { input_schema, output: "%inputs%" }));
  const parent = flow([slot("s", "child", { input_mapping: "%inputs.given%" })]);
  expectFailure(await run(parent, { inputs: { given: { n: "x" } } }), "s", "invalid_inputs", "number");
  expect(count("s.t")).toBe(0);
  const ended = await run(parent, { inputs: { given: { n: 1 } } });
  expect(ended.context.s).toEqual({ n: 1, mode: "fast" });
  expect(ended.inputs).toEqual({ given: { n: 1 } });
});

test("a slot fails with its node's error once the rest have settled", async () => {
  const { start, wait, held, heard, definitions, runs } = await boot();
  await definitions.create(child([fail("a"), echo("after"), hold("b")], "a>after"));
  const started = await start(flow([slot("s", "child"), echo("z")], "s>z"));
  await heard("node.failed", "s.a");
  expect(record(await runs.get(started.id), "s").status).toBe("running");
  (await held("s.b")).finish();
  const ended = await wait(started);
  expect(statuses(ended)).toEqual({ failed: "s s.a", completed: "s.b" });
  expect(ended.error).toEqual({ node_id: "s", origin: "s.a", code: "task_failed", message: "failed on purpose" });
});

test("a child's fail_fast stays within the slot, and a handled slot counts whole", async () => {
  const { start, wait, held, heard, definitions } = await boot();
  await definitions.create(child([hold("a"), hold("b"), echo("after")], "b>after", { fail_fast: true }));
  const started = await start(flow([slot("s", "child"), echo("h", "%context.s.error.code%"), hold("outside")], "s!>h"));
  (await held("s.a")).fail();
  await aborted((await held("s.b")).task.signal);
  await heard("node.completed", "h");
  (await held("outside")).finish();
  const ended = await wait(started);
  expect(statuses(ended)).toEqual({ failed: "s s.a", cancelled: "s.b", completed: "h outside" });
  expect(ended).toMatchObject({ status: "completed", total_nodes: 6, done_nodes: 6, context: { h: "task_failed" } });
});

test("a parent's fail_fast reaches into a slot", async () => {
  const { start, wait, held, definitions } = await boot();
  await definitions.create(child([hold("t")]));
  const started = await start(flow([slot("s", "child"), hold("a")], "", { fail_fast: true }));
  await held("s.t");
  (await held("a")).fail();
  expect(statuses(await wait(started))).toEqual({ cancelled: "s s.t", failed: "a" });
});

test("an output that cannot be resolved fails the slot", async () => {
  const { run, definitions } = await boot();
  await definitions.create(child([echo("t")], "", { output: "%context.t.gone%" }));
  const ended = await run(flow([slot("s", "child"), slot("m", "child", { output_mapping: { v: "%sub.t.lost%" } })]));
  expectFailure(ended, "s", "template_unresolved", "gone");
  expectFailure(ended, "m", "template_unresolved", "lost");
});

test("the host may allow deeper slots, but never recursion", async () => {
  const { run, definitions } = await boot({ limits: { subWorkflowDepth: 5 } });
  await definitions.create(child([echo("t", 1)], "", { output: "%context.t%" }));
  await definitions.create(flow([slot("inner", "child")], "", { id: "middle", output: "%context.inner%" }));
  const ended = await run(flow([slot("outer", "middle")]));
  expect(statuses(ended)).toEqual({ completed: "outer outer.inner outer.inner.t" });
  expect(ended).toMatchObject({ total_nodes: 3, context: { outer: 1 } });
  for (const id of ["child", "middle"]) {
    const update = definitions.update({ id: "child", expected_version: 1, nodes: [slot("t", id)] });
    expect((await refused(update, "invalid_definition")).details.errors).toMatchObject([
      { code: "sub_workflow_too_deep" },
    ]);
  }
});

test("a start checks the expanded graph again", async () => {
  const { definitions, runs } = await boot();
  await definitions.create(child([echo("t")]));
  const { id } = await definitions.create(flow([slot("s", "child", { output_mapping: { v: "%sub.t%" } })]));
  await definitions.update({ id: "child", expected_version: 1, nodes: [merge("renamed")] });
  const error = await refused(runs.start({ workflow_def_id: id }), "invalid_definition");
  expect(error.details.errors).toMatchObject([{ code: "unknown_reference", node_id: "s" }]);
});
