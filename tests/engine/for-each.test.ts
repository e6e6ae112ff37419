import { expect, test } from "vitest";
import { analyse, analysis, echo, fail, flow, hold, slot, when } from "./support/flows";
import { boot, expectFailure, onEachStore, record, statuses } from "./support/harness";

const each = (more = {}) => ({ for_each: "%inputs.xs%", ...more });
const over = (...xs) => ({ inputs: { xs } });

onEachStore((boot) => {
  test("results keep input order", async () => {
    const { start, wait, held, heard } = await boot();
    const started = await start(flow([hold("a", { x: "%item%", i: "%index%" }, each())]), over("p", "q", "r"));
    for (const path of ["a[1]", "a[2]", "a[0]"]) {
      (await held(path)).finish();
      await heard("node.completed", path);
    }
    const ended = await wait(started);
    expect(ended.context).toEqual({ a: ["p", "q", "r"].map((x, i) => ({ x, i })) });
    expect(statuses(ended)).toEqual({ completed: "a a[0] a[1] a[2]" });
    expect(ended).toMatchObject({ total_nodes: 1, done_nodes: 1 });
  });

  test("no items", async () => {
    const { run } = await boot();
    const ended = await run(flow([echo("a", {}, each()), echo("b")], "a>b"), over());
    expect(statuses(ended)).toEqual({ completed: "a b" });
    expect(ended.context.a).toEqual([]);
  });

  test("resume does only the missing item", async () => {
    const { run, resume, called } = await boot();
    const failed = await run(flow([fail("a", { times: "%item%" }, each())]), over(0, 1, 0));
    expect(statuses(failed)).toEqual({ completed: "a[0] a[2]", failed: "a a[1]" });
    const ended = await resume(failed);
    expect(called().slice(3)).toEqual(["a[1]"]);
    expect(ended.context.a).toEqual([{ times: 0 }, { times: 1 }, { times: 0 }]);
    expect(ended.nodes.map(({ inherited }) => inherited)).toEqual([false, true, false, true]);
  });

  test("over a sub-workflow", async () => {
    const { run, definitions, called } = await boot();
    await definitions.create(analysis);
    const ended = await run(flow([analyse("s", "%item%", each())]), over("zh", "en"));
    expect(ended.context.s).toEqual([{ srt: "字幕" }, { srt: "subs" }]);
    expect(called().sort()).toEqual(["s[0].analyze", "s[0].zh", "s[1].analyze", "s[1].en"]);
    expect(ended.total_nodes).toBe(1);
  });

  test("max_parallel bounds the items that run at once", async () => {
    const { start, wait, held, called } = await boot();
    const started = await start(flow([hold("a", {}, each({ max_parallel: 2 }))]), over(1, 2, 3, 4));
    const [first, second] = await Promise.all([held("a[0]"), held("a[1]")]);
    second.fail();
    const third = await held("a[2]");
    expect(called()).toEqual(["a[0]", "a[1]", "a[2]"]);
    for (const call of [first, third]) call.finish();
    (await held("a[3]")).finish();
    expect(statuses(await wait(started))).toEqual({ completed: "a[0] a[2] a[3]", failed: "a a[1]" });
  });

  test("a resume after a cancel does the items that had not finished or begun", async () => {
    const { start, held, runs, wait, called } = await boot();
    const started = await start(flow([hold("a", { x: "%item%" }, each({ max_parallel: 1 }))]), over(1, 2, 3));
    (await held("a[0]")).finish();
    await held("a[1]");
    expect(statuses(await runs.cancel(started.id))).toMatchObject({ completed: "a[0]" });
    const resumed = await runs.resume(started.id);
    (await held("a[1]", 2)).finish();
    (await held("a[2]")).finish();
    expect((await wait(resumed)).context.a).toEqual([{ x: 1 }, { x: 2 }, { x: 3 }]);
    expect(called()).toEqual(["a[0]", "a[1]", "a[1]", "a[2]"]);
  });
});

test.each([["text"], [null], [{ length: 1 }], [3]])("%j is not an array", async (xs) => {
  const { run } = await boot();
  expectFailure(await run(flow([echo("a", {}, each())]), { inputs: { xs } }), "a", "for_each_not_array", "array");
});

test("item and index count inside longer text, and an item may be null or false", async () => {
  const { run } = await boot();
  const ended = await run(
    flow([echo("a", ["%item%", "%index%-%item%", "%item.n ?? 0%"], each())]),
    over(null, false, { n: 5 }),
  );
  expect(ended.context.a).toEqual([
    [null, "0-null", 0],
    [false, "1-false", 0],
    [{ n: 5 }, '2-{"n":5}', 5],
  ]);
});

test("the node fails with the error of the first item, not of the first to fail", async () => {
  const { start, wait, held, heard } = await boot();
  const started = await start(flow([hold("a", {}, each())]), over(0, 1));
  (await held("a[1]")).fail(new Error("second"));
  await heard("node.failed", "a[1]");
  (await held("a[0]")).fail(new Error("first"));
  const ended = await wait(started);
  expectFailure(ended, "a", "task_failed", "first");
  expect(ended.error).toMatchObject({ node_id: "a", origin: "a[0]" });
});

test("each item has its own retries", async () => {
  const { run } = await boot();
  const ended = await run(
    flow([fail("a", { times: "%item%" }, each({ max_retries: 2, retry_delay_ms: 0 }))]),
    over(2, 0, 2),
  );
  expect(ended.status).toBe("completed");
  expect(ended.nodes.slice(1).map(({ attempts }) => attempts)).toEqual([3, 1, 3]);
});

test("an item whose template fails does not stop the others, and the node's failure can be handled", async () => {
  const { run } = await boot();
  const nodes = [echo("a", "%item.n%", each({ max_parallel: 1 })), echo("h", "%context.a.error.code%")];
  const ended = await run(flow(nodes, "a!>h", { fail_fast: true }), over({}, { n: 1 }));
  expect(statuses(ended)).toEqual({ failed: "a a[0]", completed: "a[1] h" });
  expect(ended).toMatchObject({ status: "completed", context: { h: "template_unresolved" } });
});

test("a skipped for_each has no items", async () => {
  const { run, definitions } = await boot();
  await definitions.create(analysis);
  const ended = await run(flow([when("c", "false"), analyse("s", "%item%", each())], "c:true>s"));
  expect(statuses(ended)).toEqual({ completed: "c", skipped: "s" });
});

test("a for_each inside each item of a slot, resumed", async () => {
  const { run, resume, definitions, called } = await boot();
  await definitions.create(flow([fail("t", { times: "%item%" }, each())], "", { id: "child", output: "%context.t%" }));
  const mappings = { input_mapping: { xs: "%item%" } };
  const failed = await run(flow([slot("s", "child", each(mappings))]), over([0], [0, 1]));
  expect(failed.error).toMatchObject({ node_id: "s", origin: "s[1].t[1]" });
  const ended = await resume(failed);
  expect(ended.context.s).toEqual([[{ times: 0 }], [{ times: 0 }, { times: 1 }]]);
  expect(called().slice(3)).toEqual(["s[1].t[1]"]);
  expect(record(ended, "s[1].t[0]").inherited).toBe(true);
});

test("20,000 items that each fail at once, one at a time, do not overflow the stack", async () => {
  const { run } = await boot();
  const ended = await run(flow([echo("a", "%item.n%", each({ max_parallel: 1 }))]), {
    inputs: { xs: Array(20_000).fill(0) },
  });
  expect(ended.error).toMatchObject({ code: "template_unresolved", origin: "a[0]" });
  expect(ended.nodes).toHaveLength(20_001);
});
