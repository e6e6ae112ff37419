import { expect, test } from "vitest";
import { z } from "zod";
import { runWorkflow } from "./run-workflow";

const definition = {
  name: "Summary",
  nodes: [
    { id: "fetch", type: "TASK", task_type: "FETCH", payload_tpl: { url: "%inputs.url%" }, max_retries: 9 },
    { id: "long", type: "CONDITION", condition_expr: "ctx.fetch.text.length > 3" },
    { id: "sum", type: "TASK", task_type: "SUM", payload_tpl: { text: "%context.fetch.text%" } },
  ],
  edges: [
    { source_node_id: "fetch", target_node_id: "long" },
    { source_node_id: "long", target_node_id: "sum", condition_key: "true" },
  ],
};
const inputs = { url: "u" };
const mocks = { FETCH: { text: "hello" }, SUM: ({ text }) => text.slice(0, 2) };

test("runs a workflow on values and functions, and records the calls and events", async () => {
  const run = await runWorkflow(definition, { inputs, mocks });
  expect(run.context.sum).toBe("he");
  expect(run.calls).toEqual([
    { type: "FETCH", nodeId: "fetch", attempt: 1, payload: { url: "u" } },
    { type: "SUM", nodeId: "sum", attempt: 1, payload: { text: "hello" } },
  ]);
  expect(run.events.at(-1).type).toBe("run.completed");
});

test("a call's payload is recorded as it was given, though the task changes it", async () => {
  const FETCH = (payload) => Object.assign(payload, { text: "" });
  expect((await runWorkflow(definition, { inputs, mocks: { ...mocks, FETCH } })).calls[0].payload).toEqual(inputs);
});

test("returns a failed run, without waiting between retries", async () => {
  const run = await runWorkflow(definition, { inputs, mocks: { ...mocks, FETCH: () => Promise.reject("down") } });
  expect(run).toMatchObject({ status: "failed", error: { node_id: "fetch", message: "down" } });
  expect(run.calls).toHaveLength(10);
});

test("a mock is held to the schemas of the executor that it replaces", async () => {
  const real = { type: "FETCH", output: z.object({ body: z.string() }), run: () => ({ body: "real" }) };
  const run = await runWorkflow(definition, { inputs, mocks, executors: [real] });
  expect(run.error.code).toBe("result_invalid");
});

test("passes on sub-workflows, engine options and the start request", async () => {
  const slot = { id: "slot", type: "SUB_WORKFLOW", sub_def_id: "child", input_mapping: { url: "%config.url%" } };
  const run = await runWorkflow(
    { name: "Outer", nodes: [slot, { id: "other", type: "MERGE" }] },
    { mocks, subWorkflows: [{ ...definition, id: "child" }], config: { url: "c" }, target_node_id: "slot" },
  );
  expect(run.calls[0]).toMatchObject({ nodeId: "slot.fetch", payload: { url: "c" } });
  expect(run.context).toEqual({ slot: {} });
});

test("rejects what the engine refuses, in its words", async () => {
  await expect(runWorkflow(definition, { mocks: { FETCH: 1 } })).rejects.toThrow(/"SUM", which no executor provides/);
  await expect(runWorkflow(null)).rejects.toMatchObject({ code: "invalid_definition" });
  await expect(runWorkflow(definition, { mock: mocks })).rejects.toMatchObject({ code: "invalid_options" });
});

const DAY = 86_400_000;
const approval = (more = {}) => ({
  name: "Refund",
  guarded: true,
  nodes: [
    { id: "cool_off", type: "WAIT", delay_ms: DAY },
    { id: "ask", type: "WAIT", payload_tpl: { sum: 40 }, signal_schema: { type: "boolean" }, ...more },
    { id: "pay", type: "TASK", task_type: "PAY", payload_tpl: { agreed: "%context.ask%" } },
  ],
  edges: [
    { source_node_id: "cool_off", target_node_id: "ask" },
    { source_node_id: "ask", target_node_id: "pay" },
  ],
});
const paying = { mocks: { PAY: ({ agreed }) => agreed } };

test("timers end at once, and approvals take values, functions, and no answer that does not fit", async () => {
  const answered = async (ask) =>
    (await runWorkflow(approval({ timeout_ms: 1 }), { ...paying, answers: { ask } })).context.pay;
  expect(await answered(true)).toBe(true);
  expect(await answered(({ sum }, nodeId) => sum > 100 || nodeId !== "ask")).toBe(false);
  await expect(answered("yes")).rejects.toMatchObject({ code: "invalid_signal" });
});

test("an approval with no answer times out at once if it can, and otherwise the run is returned as waiting", async () => {
  expect((await runWorkflow(approval({ timeout_ms: DAY }), paying)).error.code).toBe("wait_timeout");
  expect(await runWorkflow(approval(), paying)).toMatchObject({ status: "waiting", done_nodes: 1, calls: [] });
});

test("an answer covers every item, unless one has its own", async () => {
  const child = { id: "child", name: "Child", nodes: [{ id: "ask", type: "WAIT" }], output: { is: "%context.ask%" } };
  const nodes = [{ id: "each", type: "SUB_WORKFLOW", sub_def_id: "child", for_each: [1, 2, 3], max_parallel: 1 }];
  const answers = { "each.ask": "yes", "each[1].ask": "no" };
  const run = await runWorkflow({ name: "Each", nodes }, { subWorkflows: [child], answers });
  expect(run.context.each).toEqual([{ is: "yes" }, { is: "no" }, { is: "yes" }]);
});

test("a dry run takes results by node, and calls nothing with effects", async () => {
  const run = await runWorkflow(approval(), { ...paying, dry_run: true, dryRunMocks: { ask: false } });
  expect(run.nodes.at(-1)).toMatchObject({ payload: { agreed: false }, simulated: "sample" });
  expect(run.calls).toEqual([]);
});
