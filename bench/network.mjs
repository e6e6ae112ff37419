// What a network's step costs: as its run grows, beside a large context, and against a bare run of the same workflow.
import { join } from "node:path";
import { WorkflowEngine } from "@fredica/core";
import { Networks } from "@fredica/network";
import { SqliteStore } from "@fredica/store-sqlite";
import { figure, median, range, scratchFolder, timed } from "./measure.mjs";

const MOST_ROUNDS = 5;
/** No round begins after this long, so that it ends in good time on a busy machine. */
const PATIENCE_MS = 35_000;
const input_schema = { type: "object", properties: { left: { type: "integer" } }, required: ["left"] };
const workflow = (id, task_type, fields) => ({
  id,
  name: id,
  nodes: [{ id: "task", type: "TASK", task_type, payload_tpl: "%inputs%" }],
  output: "%context.task%",
  ...fields,
});

const engine = new WorkflowEngine({
  store: new SqliteStore({ path: join(scratchFolder(), "bench.db") }),
  executors: [
    { type: "ECHO", effects: "none", run: (payload) => payload },
    { type: "COUNT", effects: "none", run: ({ left }) => (left > 1 ? { left: left - 1 } : {}) },
  ],
  systemDefinitions: [workflow("enter", "ECHO"), workflow("count", "COUNT", { input_schema })],
});
const networks = new Networks({ engine, limits: { steps: Infinity, elementSteps: Infinity } });
await engine.start();
await networks.start();
await networks.save({
  id: "loop",
  name: "Loop",
  expected_version: 0,
  entries: [{ id: "in", workflow_def_id: "enter", target_id: "a" }],
  points: [{ id: "a", workflow_def_id: "count" }],
  links: [{ id: "back", workflow_def_id: "count", source_id: "a", target_id: "a" }],
});

/** Milliseconds for each step after the entry's, which alone has to carry the context. */
async function stepCost(steps, context = {}) {
  const { id } = await networks.runs.start({ network_id: "loop", inputs: { ...context, left: steps - 1 } });
  const run = await networks.runs.wait(id);
  if (run.status !== "completed" || run.step_count !== steps) throw new Error(`${run.status} at ${run.step_count}`);
  return (1000 * (run.completed_at - run.steps[2].created_at)) / (steps - 2);
}

async function bareCost(count) {
  const one = async () =>
    engine.runs.wait((await engine.runs.start({ workflow_def_id: "count", inputs: { left: 9 } })).id);
  const total = await timed(async () => {
    for (const _ of range(count)) await one();
  });
  return total / count;
}

const cases = {
  "200 steps": () => stepCost(200),
  "2,000 steps": () => stepCost(2000),
  "200 steps, 4 MB context": () => stepCost(200, { book: "x".repeat(4_000_000) }),
  "a bare run, no network": () => bareCost(200),
};
await stepCost(500);
const samples = Object.keys(cases).map(() => []);
for (let round = 0; round < MOST_ROUNDS && (round === 0 || performance.now() < PATIENCE_MS); round++) {
  for (const [index, measure] of Object.values(cases).entries()) samples[index].push(await measure());
}
const costs = samples.map(median);
for (const [index, name] of Object.keys(cases).entries()) {
  console.log(`${name.padEnd(26)}${figure(costs[index]).padStart(7)} ms a step   x${figure(costs[index] / costs[0])}`);
}
await networks.stop();
await engine.stop();
