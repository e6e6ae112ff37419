import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ask, echo, flow, hold, merge } from "./support/flows";
import { boot, expectFailure, refused, scratchFile } from "./support/harness";

const MIB = 1024 * 1024;
const limits = { memoryBytes: 20 * MIB };

/** MERGEs that double a text `times` times, and then copy it. */
function growing(times, copies) {
  const nodes = Array.from({ length: times + copies + 1 }, (_, at) =>
    merge(`m${at}`, at === 0 ? { v: "x".repeat(15) } : { v: `%context.m${at - 1}.v%`.repeat(at <= times ? 2 : 1) }),
  );
  return flow(
    nodes,
    nodes
      .slice(1)
      .map((_, at) => `m${at}>m${at + 1}`)
      .join(" "),
  );
}

test("a run that takes half of the process's memory begins nothing more", async () => {
  const { run } = await boot({ limits });
  const { error } = await run(growing(16, 20));
  expect(error).toMatchObject({ code: "limit_exceeded", message: expect.stringContaining("--max-old-space-size") });
});

test("many small values count as the memory that they take, and not as their text", async () => {
  const executors = [{ type: "DENSE", run: () => Array.from({ length: 400_000 }, () => ({})) }];
  const { run, start, runs } = await boot({ limits, executors });
  const dense = executors[0].run();
  expectFailure(
    await run(flow([{ id: "a", type: "TASK", task_type: "DENSE" }])),
    "a",
    "result_too_large",
    "memoryBytes",
  );
  await refused(start(flow([echo("a")]), { inputs: { dense } }), "limit_exceeded", "memoryBytes");
  const { id } = await start(flow([ask("ok")]));
  await refused(runs.signal({ run_id: id, node_id: "ok", value: dense }), "limit_exceeded", "memoryBytes");
});

test("the texts of one payload count together, before they are built", async () => {
  const { run } = await boot({ limits: { resultBytes: 100_000 } });
  const fields = Array.from({ length: 50 }, () => "as text: %inputs.v%");
  const ended = await run(flow([echo("a", fields)]), { inputs: { v: ["x".repeat(30_000)] } });
  expectFailure(ended, "a", "limit_exceeded", "A template's text is too long");
});

test("runs that fit one at a time, and not together, all complete", async () => {
  const { definitions, runs, wait } = await boot({ limits });
  const { nodes, edges } = growing(15, 5);
  const { id: workflow_def_id } = await definitions.create({
    name: "Large",
    nodes: [...nodes, echo("last")],
    edges: [...edges, { source_node_id: "m20", target_node_id: "last" }],
  });
  const started = await Promise.all(Array.from({ length: 12 }, () => runs.start({ workflow_def_id })));
  for (const run of started) expect((await wait(run)).status).toBe("completed");
});

test("runs that cannot leave memory, as their tasks are running, stop growing when it is full", async () => {
  const { definitions, runs, wait, calls, held } = await boot({ limits });
  const { nodes, edges } = growing(15, 5);
  const { id: workflow_def_id } = await definitions.create({
    name: "Large",
    nodes: [hold("busy"), ask("go"), ...nodes],
    edges: [...edges, { source_node_id: "go", target_node_id: "m0" }],
  });
  const started = await Promise.all(Array.from({ length: 8 }, () => runs.start({ workflow_def_id })));
  await held("busy", 8);
  for (const { id } of started) {
    await runs.signal({ run_id: id, node_id: "go" });
    for await (const { type, node_id } of runs.events(id)) if (type === "node.failed" || node_id === "m20") break;
  }
  for (const call of calls.keys()) (await held("busy", call + 1)).finish();
  const codes = await Promise.all(started.map(async (run) => (await wait(run)).error?.code ?? "completed"));
  expect(codes.slice(0, 2)).toEqual(["completed", "completed"]);
  expect(codes.slice(4)).toEqual(Array(4).fill("limit_exceeded"));
});

test("a stored run that is too large for a process is set aside, and a larger process finishes it", async () => {
  const { nodes, edges } = growing(16, 20);
  const definition = {
    name: "Large",
    nodes: [...nodes, ask("go")],
    edges: [...edges, { source_node_id: "m36", target_node_id: "go" }],
  };
  const large = await boot();
  const { id } = await large.runs.wait((await large.start(definition)).id, { until: "waiting" });

  const small = await boot({ store: large.store, limits });
  const errors = [];
  small.engine.on("error", ({ message }) => errors.push(message));
  for (const _ of [1, 2])
    await refused(small.runs.signal({ run_id: id, node_id: "go" }), "limit_exceeded", "set aside");
  expect(errors).toEqual([expect.stringContaining(id)]);
  expect((await small.run(flow([echo("a")]))).status).toBe("completed");

  expect((await large.runs.signal({ run_id: id, node_id: "go" })).status).toBe("completed");
});

test("a host with a small heap outlives workflows that would fill it many times over", { tags: "slow" }, async () => {
  const host = `
    import { WorkflowEngine } from "@fredica/core";
    import { SqliteStore } from "@fredica/store-sqlite";
    const engine = new WorkflowEngine({ store: new SqliteStore({ path: process.argv[1], synchronous: "normal" }) });
    await engine.start();
    const { id } = await engine.definitions.create(${JSON.stringify(growing(18, 100))});
    const runs = await Promise.all(Array.from({ length: 8 }, () => engine.runs.start({ workflow_def_id: id }).then((run) => run.id)));
    for (const run of runs) console.log((await engine.runs.wait(run)).error.code);
    await engine.stop();`;
  const args = ["--max-old-space-size=192", "--input-type=module", "--eval", host, scratchFile()];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe("limit_exceeded\n".repeat(8));
});
