import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, onTestFinished, test } from "vitest";
import { RunTrace } from "./run-trace";

const task = (id, more) => ({ id, type: "TASK", task_type: "WORK", retry_delay_ms: 0, ...more });
const edge = (source_node_id, target_node_id, more) => ({ source_node_id, target_node_id, ...more });

test("events alone give each node the state that the engine has for it, in a failed run and in its resume", async () => {
  const failed = new Set();
  const work = defineExecutor({
    type: "WORK",
    run(payload, { nodeId, once }) {
      const attempt = () => {
        if (payload?.fails && !failed.has(nodeId) && failed.add(nodeId)) throw new Error("Not yet.");
      };
      return payload?.sends ? once("send", attempt) : attempt();
    },
  });
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors: [work] });
  await engine.start();
  onTestFinished(() => engine.stop());
  await engine.definitions.create({
    id: "child",
    name: "Child",
    nodes: [task("first"), task("send", { payload_tpl: { fails: "%inputs.fails%", sends: true } })],
    edges: [edge("first", "send")],
  });
  const { id: workflow_def_id } = await engine.definitions.create({
    name: "Parent",
    nodes: [
      task("retried", { payload_tpl: { fails: true }, max_retries: 1 }),
      task("handled", { payload_tpl: { fails: true } }),
      task("skipped"),
      {
        id: "slot",
        type: "SUB_WORKFLOW",
        sub_def_id: "child",
        for_each: [false, true, false],
        input_mapping: { fails: "%item%" },
      },
    ],
    edges: [edge("handled", "skipped"), edge("handled", "slot", { on_error: true })],
  });

  async function traced({ id }) {
    const trace = new RunTrace();
    for await (const event of engine.runs.events(id)) trace.apply(event);
    const stateOf = ({ status, attempts, inherited, error }) => [status, attempts, inherited, error?.code];
    const recorded = (await engine.runs.get(id)).nodes.map((node) => [node.node_def_id, stateOf(node)]);
    expect(new Map([...trace.nodes].map(([path, node]) => [path, stateOf(node)]))).toEqual(new Map(recorded));
    expect(trace.active.size).toBe(0);
    return trace;
  }

  const run = await engine.runs.start({ workflow_def_id });
  const first = await traced(run);
  expect(first.nodes.get("retried").spans.map(({ error }) => error?.message)).toEqual(["Not yet.", undefined]);
  expect(first.nodes.get("slot")).toMatchObject({ itemTotal: 3, itemTally: { completed: 2, failed: 1 } });
  expect([...first.uncertain].map((node) => [node.path, node.uncertainEffects])).toEqual([["slot[1].send", ["send"]]]);

  const settle = [{ node_id: "slot[1].send", key: "send", happened: false }];
  const second = await traced(await engine.runs.resume(run.id, { settle }));
  expect(second.nodes.get("slot").itemTally).toMatchObject({ completed: 3, pending: 0 });
  expect(second.uncertain.size).toBe(0);
});
