// One scenario at one size: `node scenarios.mjs NAME SIZE`.
import { readFileSync, statSync } from "node:fs";
import { defineExecutor } from "@fredica/core";
import { answer, range } from "../measure.mjs";
import { chain, complete, condition, diamond, edge, task } from "../shapes.mjs";
import { heapMegabytes, medianOf, path, started, startMany, watched } from "./engine.mjs";
import { UNATTENDED } from "./unattended.mjs";

async function saveAndRun(shape, inputs) {
  const engine = await started();
  await complete(engine, (await engine.definitions.create({ name: "warm", ...diamond("STEP") })).id, { flag: true });
  const rssBefore = process.memoryUsage().rss;
  const saving = await watched(() => engine.definitions.create({ id: "main", name: "main", ...shape }));
  const running = await watched(() => complete(engine, "main", inputs));
  return {
    "save, ms": saving.ms,
    "run, ms": running.ms,
    "peak memory added, MB": (process.resourceUsage().maxRSS * 1024 - rssBefore) / 1e6,
    "longest stall in save, ms": saving.stall,
    "longest stall in run, ms": running.stall,
  };
}

const reading = (index) => ({ payload_tpl: { n: `%context.s${index}.n%` } });

const SCENARIOS = {
  ...UNATTENDED,

  // Each node reads one that is half the chain behind it.
  chain: (size) => saveAndRun(chain(size, "STEP", (index) => (index > 0 ? reading(index >> 1) : {}))),

  // Layers of 20, in which each node waits for three of the layer before.
  mesh(size) {
    const parentsOf = (index) =>
      index < 20 ? [] : [0, 7, 13].map((offset) => index - 20 - (index % 20) + ((index + offset) % 20));
    return saveAndRun({
      nodes: range(size).map((index) => task(`s${index}`, "STEP", index < 20 ? {} : reading(parentsOf(index)[0]))),
      edges: range(size).flatMap((index) => parentsOf(index).map((parent) => edge(`s${parent}`, `s${index}`))),
    });
  },

  skips(size) {
    const { nodes, edges } = chain(size, "STEP");
    return saveAndRun({ nodes: [condition("gate", "false"), ...nodes], edges: [edge("gate", "s0", "true"), ...edges] });
  },

  conditions(size) {
    const { nodes, edges } = chain(size, "STEP");
    return saveAndRun({
      nodes: nodes.map((node, index) => (index % 2 ? condition(node.id, `ctx.s${index - 1}.n === 1`) : node)),
      edges: edges.map((link, index) => (index % 2 ? { ...link, condition_key: "true" } : link)),
    });
  },

  for_each: (size) =>
    saveAndRun(
      { nodes: [task("each", "STEP", { for_each: "%inputs.items%", payload_tpl: { n: "%item%" } })] },
      { items: range(size) },
    ),

  // A file of `{ parents: number[][] }`, which lists the tasks that each task waits for.
  graph(file) {
    const { parents } = JSON.parse(readFileSync(file, "utf8"));
    return saveAndRun({
      nodes: parents.map((_, index) => task(`s${index}`, "STEP")),
      edges: parents.flatMap((list, index) => list.map((parent) => edge(`s${parent}`, `s${index}`))),
    });
  },

  async unread(bytes) {
    const engine = await started();
    const gates = range(1000).map((index) => condition(`c${index}`, "ctx.large.n === 1"));
    const edges = gates.map(({ id }, index) => (index ? edge(`c${index - 1}`, id, "true") : edge("large", id)));
    await engine.definitions.create({
      id: "main",
      name: "main",
      nodes: [task("large", "LARGE", { payload_tpl: { bytes } }), ...gates],
      edges,
    });
    await complete(engine, "main");
    const { nodes } = await complete(engine, "main");
    return { "one condition, ms": ((nodes.at(-1).completed_at - nodes[1].completed_at) * 1000) / 999 };
  },

  async results(bytes) {
    const engine = await started();
    await engine.definitions.create({
      id: "main",
      name: "main",
      ...chain(200, "LARGE", () => ({ payload_tpl: { bytes } })),
    });
    await complete(engine, "main");
    await engine.stop();
    return { "database over results": statSync(path).size / (200 * bytes) };
  },

  async history(size) {
    const filler = await started({ concurrency: 200 });
    await filler.definitions.create({ id: "main", name: "main", ...chain(1, "STEP") });
    await startMany(filler, size, ({ id }) => filler.runs.wait(id));
    await filler.stop();
    const boot = await medianOf(21, async () => (await started()).stop());
    const engine = await started();
    return {
      "start and stop the engine, ms": boot,
      "start and finish a run, ms": await medianOf(501, () => complete(engine, "main")),
      "list a page, ms": await medianOf(101, () => engine.runs.list()),
      "list a rare status, ms": await medianOf(101, () =>
        engine.runs.list({ workflow_def_id: "main", status: "failed" }),
      ),
    };
  },

  async queued(size) {
    const gate = { open: () => {} };
    const opened = new Promise((resolve) => Object.assign(gate, { open: resolve }));
    const engine = await started({ executors: [defineExecutor({ type: "STEP", run: () => opened })] });
    await engine.definitions.create({ id: "main", name: "main", ...chain(1, "STEP") });
    const before = heapMegabytes();
    const starting = await watched(() => startMany(engine, size));
    const held = heapMegabytes() - before;
    let left = size;
    const drained = new Promise((resolve) =>
      engine.on("event", ({ type }) => type === "run.completed" && --left === 0 && resolve()),
    );
    const draining = await watched(() => {
      gate.open();
      return drained;
    });
    return {
      "start all, ms": starting.ms,
      "heap held, MB": held,
      "finish all, ms": draining.ms,
      "longest stall, ms": Math.max(starting.stall, draining.stall),
    };
  },

  // Fifty callers run a diamond again and again.
  async soak(minutes) {
    const engine = await started();
    await engine.definitions.create({ id: "main", name: "main", ...diamond("STEP") });
    const figures = { runs: 0 };
    for (const minute of range(minutes)) {
      const end = Date.now() + 60_000;
      const caller = async () => {
        while (Date.now() < end) await complete(engine, "main", { flag: figures.runs++ % 2 === 0 });
      };
      await Promise.all(range(50).map(caller));
      figures[`heap after minute ${minute + 1}, MB`] = heapMegabytes();
      figures[`RSS after minute ${minute + 1}, MB`] = process.memoryUsage().rss / 1e6;
    }
    return figures;
  },
};

const [name, size] = process.argv.slice(2);
answer(await SCENARIOS[name](name === "graph" ? size : Number(size)));
