import { execFile } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { faulty } from "./support/faulty-store";
import { ask, echo, flow, hold, merge, when } from "./support/flows";
import { boot, expectFailure, record, refused, scratchFile } from "./support/harness";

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

test("a payload cannot take a run past half of the memory, as each executor gets a copy", async () => {
  const { run } = await boot({ limits });
  const ended = await run(flow([echo("a", Array(250).fill("%inputs.v%"))]), { inputs: { v: Array(1000).fill({}) } });
  expectFailure(ended, "a", "limit_exceeded", "memoryBytes");
});

test("the messages of errors count too", async () => {
  const { run } = await boot({ limits });
  const missing = `%${Array(1000).fill("inputs.missing").join(" ?? ")}%`;
  const items = echo("a", missing, { for_each: Array(300).fill(0) });
  const ended = await run(flow([items, merge("m")], "a!>m"));
  expect(record(ended, "a[299]").error.code).toBe("limit_exceeded");
});

test("conditions that read much are given their data one at a time", async () => {
  let [now, most] = [0, 0];
  async function evaluate() {
    most = Math.max(most, ++now);
    await pause(5);
    now--;
    return true;
  }
  const { run } = await boot({ environment: { conditions: { evaluate, close: async () => {} } } });
  const checks = ["a", "b", "c"].map((id) => when(id, "inputs.v.length > 1"));
  const ended = await run(flow([...checks, merge("m")], "a:true>m b:true>m c:true>m"), {
    inputs: { v: "x".repeat(2 * MIB) },
  });
  expect([ended.status, most]).toEqual(["completed", 1]);
});

test("runs that wait for memory are not loaded again and again", async () => {
  const store = faulty(new MemoryStore());
  const { start, wait, held } = await boot({ store, limits });
  for (const count of [1, 2, 3]) {
    await start(flow([hold("busy", { v: "%inputs.v%" })]), { inputs: { v: "x".repeat(1.875 * MIB) } });
    await held("busy", count);
  }
  const small = [flow([echo("a")]), flow([when("c", "true"), merge("m")], "c:true>m")];
  const waiting = await Promise.all([...small, ...small].map((definition) => start(definition)));
  await pause(100);
  let loads = 0;
  store.intercept = (name, proceed) => {
    if (name === "readRun") loads++;
    return proceed();
  };
  await pause(500);
  expect(loads).toBeLessThan(5);
  for (const count of [1, 2, 3]) (await held("busy", count)).finish();
  for (const run of waiting) expect((await wait(run)).status).toBe("completed");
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

/** The error codes of some runs of a workflow, in a process with a small heap. */
async function inSmallHost(definition, count, inputs = "{}") {
  const host = `
    import { WorkflowEngine } from "@fredica/core";
    import { SqliteStore } from "@fredica/store-sqlite";
    const store = new SqliteStore({ path: process.argv[1], synchronous: "normal" });
    const engine = new WorkflowEngine({ store, executors: [{ type: "ECHO", run() {} }] });
    await engine.start();
    const { id } = await engine.definitions.create(${JSON.stringify(definition)});
    const start = () => engine.runs.start({ workflow_def_id: id, inputs: ${inputs} }).then((run) => run.id);
    const runs = await Promise.all(Array.from({ length: ${count} }, start));
    for (const run of runs) console.log((await engine.runs.wait(run)).error.code);
    await engine.stop();`;
  const args = ["--max-old-space-size=192", "--input-type=module", "--eval", host, scratchFile()];
  return (await promisify(execFile)(process.execPath, args)).stdout;
}

test("a host with a small heap outlives workflows that would fill it many times over", { tags: "slow" }, async () => {
  expect(await inSmallHost(growing(18, 100), 8)).toBe("limit_exceeded\n".repeat(8));
});

test("it outlives long numbers, and long lists of resources", { tags: "slow" }, async () => {
  const numbers = flow([merge("a", Array(800).fill("%inputs.v%"))]);
  expect(await inSmallHost(numbers, 1, "{ v: Array(20_000).fill(-Math.PI * 1e-300) }")).toBe("result_too_large\n");
  const resources = flow([echo("a", {}, { resources: Array(16).fill("%inputs.v%") })]);
  expect(await inSmallHost(resources, 1, "{ v: Array(1_400_000).fill(0) }")).toBe("resource_invalid\n");
});

test("a host with a small heap cancels many large runs at once", { tags: "slow" }, async () => {
  const host = `
    import { WorkflowEngine } from "@fredica/core";
    import { SqliteStore } from "@fredica/store-sqlite";
    const store = new SqliteStore({ path: process.argv[1], synchronous: "normal" });
    const engine = new WorkflowEngine({ store, concurrency: 0 });
    await engine.start();
    const { id } = await engine.definitions.create(${JSON.stringify(flow([ask("go")]))});
    const ids = [];
    while (ids.length < 45) ids.push((await engine.runs.start({ workflow_def_id: id, inputs: { v: "x".repeat(6e6) } })).id);
    const statuses = await Promise.all(ids.map((id) => engine.runs.cancel(id).then(({ status }) => status)));
    console.log([...new Set(statuses)].join());
    await engine.stop();`;
  const args = ["--max-old-space-size=192", "--input-type=module", "--eval", host, scratchFile()];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe("cancelled\n");
});
