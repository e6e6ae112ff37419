import { DEFAULT_LIMITS } from "@fredica/core/internal";
import { expect, test } from "vitest";
import { echo, flow, hold, merge, slot, when } from "./support/flows";
import { boot, expectFailure, refused } from "./support/harness";

const nested = (depth) => Array.from({ length: depth }).reduce((inner) => [inner], 0);
const merges = (count) => Array.from({ length: count }, (_, n) => merge(`m${n}`));
const MIB = 1024 * 1024;

test("the defaults", () => {
  expect(DEFAULT_LIMITS).toEqual({
    definitionBytes: 16 * MIB,
    nodes: 50_000,
    edges: 200_000,
    forEachItems: 100_000,
    subWorkflowDepth: 1,
    resultBytes: 16 * MIB,
    runBytes: 1024 * MIB,
    memoryBytes: 4096 * MIB,
    jsonDepth: 100,
    conditionMs: 1000,
    conditionBytes: 128 * MIB,
    interruptions: 10,
  });
});

test.each([
  ["nodes", 3, flow(merges(3)), flow(merges(4))],
  ["edges", 2, flow(merges(3), "m0>m1 m1>m2"), flow(merges(3), "m0>m1 m1>m2 m0>m2")],
  ["definitionBytes", 1000, flow([], "", { output: "x".repeat(900) }), flow([], "", { output: "字".repeat(400) })],
  ["jsonDepth", 10, flow([], "", { output: nested(9) }), flow([merge("m", "[".repeat(50_000) + "]".repeat(50_000))])],
])("a definition past limits.%s is refused, as a draft too", async (limit, max, within, past) => {
  const { definitions } = await boot({ limits: { [limit]: max } });
  const { id } = await definitions.create(within);
  await refused(definitions.create(past), "limit_exceeded", `limits.${limit}`, `${max}`);
  await refused(definitions.update({ ...past, id, expected_version: 1, draft: true }), "limit_exceeded", limit);
  expect((await definitions.validate(past)).errors).toMatchObject([{ code: "limit_exceeded" }]);
});

test("nodes are counted after expansion, at a save and at a start", async () => {
  const { definitions, runs } = await boot({ limits: { nodes: 6 } });
  await definitions.create(flow(merges(2), "", { id: "child" }));
  const { id } = await definitions.create(flow([slot("a", "child"), slot("b", "child")]));
  await refused(
    definitions.create(flow([slot("a", "child"), slot("b", "child"), merge("c")])),
    "limit_exceeded",
    "limits.nodes",
  );
  await definitions.update({ id: "child", expected_version: 1, nodes: merges(3) });
  await refused(runs.start({ workflow_def_id: id }), "limit_exceeded", "limits.nodes");
});

test("inputs, material and context are held to resultBytes and jsonDepth", async () => {
  const { run } = await boot({ limits: { resultBytes: 1000 } });
  const definition = flow([echo("a"), echo("b")], "a>b");
  for (const [a, limit] of [
    ["x".repeat(1000), "resultBytes"],
    [nested(100_000), "jsonDepth"],
  ]) {
    for (const request of [{ inputs: { a } }, { material: { a } }, { context: { a }, start_node_id: "b" }]) {
      await refused(run(definition, request), "limit_exceeded", limit);
      await refused(run(definition, { ...request, request_id: "r" }), "limit_exceeded", limit);
    }
  }
});

test("a result is measured in bytes, and one too large or deep is not retried", async () => {
  const { start, wait, held } = await boot({ limits: { resultBytes: 1001 } });
  const results = { fits: "字".repeat(333), large: `${"字".repeat(333)}x`, deep: nested(101) };
  const started = await start(flow(Object.keys(results).map((id) => hold(id, {}, { max_retries: 1 }))));
  for (const [id, result] of Object.entries(results)) (await held(id)).finish(result);
  const ended = await wait(started);
  expect(ended.context).toEqual({ fits: results.fits });
  expectFailure(ended, "large", "result_too_large", "resultBytes");
  expectFailure(ended, "deep", "result_too_large", "jsonDepth");
});

test("a payload past resultBytes fails its node before the executor is called", async () => {
  const { run, calls } = await boot({ limits: { resultBytes: 1000 } });
  const nodes = [echo("text", "%inputs.a%%inputs.a%"), echo("list", ["%inputs.a%", "%inputs.a%"])];
  const ended = await run(flow(nodes), { inputs: { a: "x".repeat(600) } });
  for (const { id } of nodes) expectFailure(ended, id, "limit_exceeded", "resultBytes");
  expect(calls).toEqual([]);
});

test("data that grows tenfold at each node is stopped at the limit", async () => {
  const { run } = await boot({ limits: { resultBytes: MIB } });
  const nodes = merges(20).map((node, n) => ({ ...node, payload_tpl: Array(10).fill(n ? `%context.m${n - 1}%` : 0) }));
  const ended = await run(
    flow(
      nodes,
      nodes
        .slice(1)
        .map(({ id }, n) => `m${n}>${id}`)
        .join(" "),
    ),
  );
  expect(ended.error).toMatchObject({ node_id: "m5", code: "result_too_large" });
});

test("forEachItems", async () => {
  const { run, calls } = await boot({ limits: { forEachItems: 2 } });
  const definition = flow([echo("a", {}, { for_each: "%inputs.xs%" })]);
  expectFailure(await run(definition, { inputs: { xs: [1, 2, 3] } }), "a", "limit_exceeded", "forEachItems");
  expect(calls).toEqual([]);
  expect((await run(definition, { inputs: { xs: [1, 2] } })).status).toBe("completed");
});

test("a for_each over slots cannot multiply a small workflow past every limit", async () => {
  const { run, definitions } = await boot({ limits: { nodes: 10, forEachItems: 50 } });
  const each = { for_each: "%inputs.xs%" };
  await definitions.create(flow([echo("t", {}, each)], "", { id: "child" }));
  const ended = await run(flow([slot("s", "child", { ...each, input_mapping: "%inputs%" })]), {
    inputs: { xs: Array(50).fill(0) },
  });
  expect(ended.error).toMatchObject({ code: "limit_exceeded" });
});

test("past runBytes no node begins, what was done is kept, and a resume with more room finishes", async () => {
  const { run, store, engine, calls } = await boot({ limits: { runBytes: 1_000_000 } });
  const definition = flow([echo("a", "%inputs.big%", { for_each: "%inputs.xs%", max_parallel: 1 })]);
  const failed = await run(definition, { inputs: { big: "x".repeat(100_000), xs: Array(10).fill(0) } });
  expectFailure(failed, "a", "limit_exceeded", "limits.runBytes");
  expect(calls).toHaveLength(5);
  await engine.stop();
  const roomy = await boot({ store });
  expect((await roomy.resume(failed)).context.a).toHaveLength(10);
  expect(roomy.calls).toHaveLength(5);
});

test("conditionBytes", async () => {
  const { run } = await boot({ limits: { conditionBytes: 32 * MIB, conditionMs: 20_000 } });
  const ended = await run(
    flow([when("big", "new Uint8Array(64e6).length > 0"), when("small", "new Uint8Array(1e6).length > 0")]),
  );
  expectFailure(ended, "big", "condition_error", "conditionBytes");
  expect(Object.keys(ended.context)).toEqual(["small"]);
});

test("a task that is interrupted more than limits.interruptions times fails", async () => {
  const options = { effects: "none", limits: { interruptions: 2 } };
  const { store, start, wait } = await boot({ concurrency: 0 });
  const started = await start(flow([hold("a")]));
  for (const _ of [1, 2, 3]) {
    const worker = await boot({ store, ...options });
    await worker.held("a");
    await worker.engine.stop({ graceMs: 0 });
  }
  expectFailure(await wait(started), "a", "task_interrupted", "limits.interruptions");
});

test("a pattern that backtracks without end cannot hang the host, wherever it stands", async () => {
  const { run } = await boot();
  const pattern = "^(a+)+$";
  const text = `${"a".repeat(80)}!`;
  for (const input_schema of [
    { properties: { text: { pattern } } },
    { patternProperties: { [pattern]: true }, additionalProperties: false },
  ]) {
    await refused(run(flow([], "", { input_schema }), { inputs: { text, [text]: 1 } }), "invalid_inputs");
  }
  const ports = [{ name: "text", schema: { type: "string", pattern } }];
  const nodes = [
    echo("in", { text: "%inputs.text%" }, { inputs: ports }),
    echo("out", { text: "%inputs.text%" }, { outputs: ports }),
  ];
  const ended = await run(flow(nodes), { inputs: { text } });
  expectFailure(ended, "in", "payload_invalid");
  expectFailure(ended, "out", "result_invalid");
});
