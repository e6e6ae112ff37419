import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { echo, flow, merge } from "./support/flows";
import { handClock } from "./support/hand-clock";
import { boot, refused } from "./support/harness";

const many = (length, make) => Array.from({ length }, (_, n) => make(n));

/** An engine whose clock counts the turns of the event loop, and gains `step` milliseconds at each look. */
async function countingTurns() {
  const counted = { turns: 0, step: 0 };
  const { options } = handClock("2030-05-01T08:00Z");
  const { clock } = options.environment;
  let now = clock.now();
  clock.now = () => (now += counted.step);
  clock.soon = (callback) => void setImmediate(callback, counted.turns++);
  return { ...(await boot(options)), counted };
}

test("a long diff lets the event loop turn", async () => {
  const { definitions, counted } = await countingTurns();
  const nodes = (label) => Array.from({ length: 500 }, (_, n) => ({ ...merge(`n${n}`), label }));
  await definitions.create(flow(nodes("old"), "", { id: "w" }));
  await definitions.update({ id: "w", expected_version: 1, nodes: nodes("new") });
  Object.assign(counted, { turns: 0, step: 1 });
  expect((await definitions.diff({ id: "w", from_version: 1 })).nodes.changed).toHaveLength(500);
  expect(counted.turns).toBeGreaterThan(100);
});

test("each long step in saving and reading a large workflow has a turn of its own", async () => {
  const { definitions, counted } = await countingTurns();
  const pausesIn = async (call) => {
    const before = counted.turns;
    await call();
    return Math.floor((counted.turns - before) / 2);
  };
  const large = flow([echo("a", { text: "x".repeat(300_000) })], "", { id: "w" });
  expect(await pausesIn(() => definitions.create({ ...large, id: "small", nodes: [echo("a")] }))).toBe(0);
  // Around the parse of the request, the write, and the parse of the answer.
  expect(await pausesIn(() => definitions.create(large))).toBe(6);
  expect(await pausesIn(() => definitions.get("w"))).toBe(2);
  expect(await pausesIn(() => definitions.update({ ...large, expected_version: 1 }))).toBe(9);
  expect(await pausesIn(() => definitions.import({ file: JSON.stringify(large), id: "copy" }))).toBe(6);
});

test("compiling many schemas lets the event loop turn", async () => {
  const { definitions, counted } = await countingTurns();
  const outputs = many(30, (n) => ({ name: `p${n}`, schema: { type: "number", minimum: n } }));
  Object.assign(counted, { turns: 0, step: 20 });
  expect((await definitions.validate(flow([echo("a", {}, { outputs })]))).errors).toEqual([]);
  expect(counted.turns).toBeGreaterThanOrEqual(30);
});

test("a large workflow has the same faults as a small one", async () => {
  const { definitions } = await boot();
  const faulty = [echo("a", {}, { timeout_ms: "soon", lable: "A" }), { id: "b", type: "WAIT", delay_ms: -1 }];
  const edges = [{ source_node_id: "a", target_node_id: "b", on_error: "yes" }];
  const small = await definitions.validate({ name: "W", nodes: faulty, edges });
  expect(small.errors).toHaveLength(4);
  const nodes = [...faulty, ...many(2000, (n) => merge(`n${n}`))];
  expect(await definitions.validate({ name: "W", nodes, edges })).toEqual(small);
});

test("runs that start together share one check of their workflow, also one that fails", async () => {
  const store = new MemoryStore();
  const checks = { count: 0, problems: [] };
  const validate = () => ++checks.count && checks.problems;
  const open = () => boot({ store, executors: [{ type: "COUNTED", run: () => {}, validate }] });
  await (await open()).definitions.create(flow([{ id: "a", type: "TASK", task_type: "COUNTED" }], "", { id: "w" }));
  const { runs } = await open();
  const start = () => runs.start({ workflow_def_id: "w" });

  Object.assign(checks, { count: 0, problems: [{ code: "invalid_field", message: "Not today." }] });
  await Promise.all(many(5, () => refused(start, "invalid_definition", "Not today")));
  checks.problems = [];
  await Promise.all(many(5, start));
  expect(checks.count).toBe(2);
});

test("changing a request or an answer after a save changes no run", async () => {
  const { definitions, runs, wait } = await boot();
  const request = flow([echo("a", { text: "saved" })], "", { id: "w" });
  const saving = definitions.create(request);
  request.nodes[0].payload_tpl.text = "changed";
  (await saving).nodes[0].payload_tpl.text = "changed";
  expect((await wait(await runs.start({ workflow_def_id: "w" }))).context.a).toEqual({ text: "saved" });
});

test("workflows with much text and few nodes do not all stay in memory", async () => {
  const memory = new MemoryStore();
  const read = [];
  const store = {
    async open(onChange) {
      const db = await memory.open(onChange);
      const readDocument = (collection, id) => read.push(id) && db.readDocument(collection, id);
      return new Proxy(db, { get: (_, name) => (name === "readDocument" ? readDocument : db[name]?.bind?.(db)) });
    },
  };
  const { definitions, runs } = await boot({ store });
  const metadata = { notes: "x".repeat(15_000_000) };
  for (const id of ["a", "b", "c", "d"]) await definitions.create(flow([merge("m")], "", { id, metadata }));
  for (const id of ["d", "a"]) await runs.start({ workflow_def_id: id });
  expect(read.filter((id) => id.endsWith("@1"))).toEqual(["a@1"]);
});
