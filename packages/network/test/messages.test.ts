import { describe, expect, test } from "vitest";
import { applyUpdate } from "../src";
import { boot, calling, deferred, drawn, trail } from "./harness";

const LOOP = drawn("writer", "draft: writer > critic", "again: critic > writer", "accept: critic > in");
const looping = (rounds) => ({
  writer: ({ n }) => ({ n: n + 1 }),
  again: ({ n }) => ({ n: n < rounds ? n : null }),
  accept: ({ n }) => (n < rounds ? {} : { n }),
});

test("a loop goes round until its link gives nothing, and each step names its run and its cause", async () => {
  const { save, run, engine, faults } = await boot(looping(2));
  await save(LOOP);
  const ended = await run();
  expect(ended).toMatchObject({
    status: "completed",
    error: null,
    outputs: [{ n: 2 }],
    context: { n: 0 },
    step_count: 11,
  });
  expect(trail(ended)).toBe("in writer draft critic again accept writer draft critic again accept");
  expect(ended.steps.map(({ cause }) => cause)).toEqual([null, 1, 2, 3, 4, 4, 5, 7, 8, 9, 9]);
  expect(ended.steps.filter(({ passed_on }) => !passed_on).map(({ seq }) => seq)).toEqual([6, 10]);
  expect(ended.steps[10].output_index).toBe(0);
  for (const step of ended.steps) {
    expect(await engine.runs.get(step.run_id)).toMatchObject({ workflow_def_id: step.element_id, status: "completed" });
  }
  expect(faults).toEqual([]);
});

test.each([[{}], [{ a: null, b: "" }], [null], [""]])("the output %j ends its path", async (output) => {
  const { save, run } = await boot({ a: () => output });
  await save(drawn("a", "out: a > in"));
  const ended = await run();
  expect([ended.status, trail(ended), ended.outputs]).toEqual(["completed", "in a", []]);
});

test.each([[{ a: 0 }], [{ a: false }], [{ a: [] }], [{ a: {} }], [{ a: " " }]])("%j does not", async (output) => {
  const { save, run } = await boot({ a: () => output, out: ({ a }) => ({ a }) });
  await save(drawn("a", "out: a > in"));
  expect((await run()).outputs).toEqual([output]);
});

test("a reply may be any value, but a message must be an object", async () => {
  const { save, run } = await boot({ out: () => "text", on: () => [1] });
  await save(drawn("a", "out: a > in", "on: a > b"));
  const ended = await run();
  expect(ended).toMatchObject({ status: "failed", outputs: ["text"], error: { element_id: "on" } });
  expect(ended.steps.at(-1).error.code).toBe("output_not_object");
});

describe("inputs", () => {
  async function inputsOf(properties, message, context) {
    const seen = [];
    const { save, run } = await boot({ on: () => message, b: (inputs) => void seen.push(inputs) });
    await save(drawn("a", "on: a > b"), [calling("b", properties)]);
    expect((await run({ inputs: context })).status).toBe("completed");
    return seen[0];
  }

  test("come from the message, else the context, else their default, and nothing else is passed", async () => {
    const properties = { x: {}, y: {}, z: { default: 3 }, absent: {} };
    expect(await inputsOf(properties, { x: 1, other: 1 }, { x: 0, y: 2, more: 1 })).toEqual({ x: 1, y: 2, z: 3 });
  });

  test("a null field is a value where null fits, and absent where it does not", async () => {
    const properties = { x: { type: ["string", "null"] }, y: { type: "string" } };
    expect(await inputsOf(properties, { x: null, y: null, go: 1 }, { x: "c", y: "c" })).toEqual({ x: null, y: "c" });
  });

  test("a workflow that names none gets the message over the context", async () => {
    expect(await inputsOf(undefined, { x: 1 }, { x: 0, y: 2 })).toEqual({ x: 1, y: 2 });
  });

  test("names such as __proto__ are data", async () => {
    const odd = JSON.parse('{ "__proto__": { "a": 1 } }');
    expect(JSON.stringify(await inputsOf(JSON.parse('{ "__proto__": {} }'), odd, { n: 1 }))).toBe(JSON.stringify(odd));
  });

  test("network_outputs is the replies so far, whatever a message or a caller says", async () => {
    const seen = [];
    const note = ({ n, network_outputs }) => seen.push(network_outputs) && { n: n + 1, network_outputs: "forged" };
    const { save, run } = await boot({
      in: note,
      a: note,
      out: ({ n }) => ({ n }),
      back: ({ n }) => (n < 4 ? { n } : {}),
    });
    const properties = { n: {}, network_outputs: { type: "array" } };
    await save(drawn("a", "out: a > in", "back: a > a"), [calling("in", properties), calling("a", properties)]);
    await run({ inputs: { n: 0, network_outputs: ["forged"] } });
    expect(seen).toEqual([[], [], [{ n: 2 }], [{ n: 2 }, { n: 3 }]]);
  });

  test.each([
    ["has no schema", {}],
    ["only requires it", { input_schema: { type: "object", required: ["network_outputs"] } }],
  ])("network_outputs reaches a workflow that reads it and %s", async (_name, more) => {
    const seen = [];
    const note = ({ n, replies }) => seen.push(replies) && { n: n + 1, network_outputs: "forged" };
    const back = ({ n }) => (n < 3 ? { n } : {});
    const { save, run } = await boot({ in: note, a: note, out: ({ n }) => ({ n }), back });
    const reading = (name) => {
      const payload_tpl = { name, inputs: { n: "%inputs.n%", replies: "%inputs.network_outputs%" } };
      return calling(name, undefined, {
        nodes: [{ id: "call", type: "TASK", task_type: "CALL", payload_tpl }],
        ...more,
      });
    };
    await save(drawn("a", "out: a > in", "back: a > a"), [reading("in"), reading("a")]);
    expect((await run()).error).toBeNull();
    expect(seen).toEqual([[], [], [{ n: 2 }]]);
  });

  test("a workflow that allows no input is given none", async () => {
    const { save, run } = await boot({ out: (inputs) => ({ inputs }) });
    const input_schema = { type: "object", additionalProperties: false };
    await save(drawn("a", "out: a > in"), [calling("out", undefined, { input_schema })]);
    expect(await run()).toMatchObject({ error: null, outputs: [{ inputs: {} }] });
  });

  test("a value that turns out not to fit fails that step, which has no run", async () => {
    const { save, run } = await boot({ a: () => ({ n: "text" }) });
    await save(drawn("a", "out: a > in"), [calling("out", { n: { type: "number" } })]);
    const { error, steps } = await run();
    expect(error).toMatchObject({ code: "network_run_step_failed", element_kind: "link", element_id: "out", step: 3 });
    expect(steps[2]).toMatchObject({ status: "failed", run_id: null, error: { code: "invalid_inputs" } });
  });
});

test("a point takes messages in order of arrival, after its links, while other points go on", async () => {
  const gates = { slow: deferred(), out: deferred() };
  const handled = [];
  const { save, start, until, wait } = await boot({
    slow: () => gates.slow.promise,
    fast: () => ({ from: "fast" }),
    sink: ({ from }) => handled.push(from) && { from },
    out: async ({ from }) => (await gates.out.promise) ?? { from },
  });
  await save(drawn("a", "slow: a > sink", "fast: a > sink", "side: a > other", "out: sink > in"));
  const run = await start();
  const has = (id, status) => (now) => now.steps.some((step) => step.element_id === id && step.status === status);
  await until(run, (now) => has("out", "running")(now) && has("other", "completed")(now));
  gates.slow.resolve({ from: "slow" });
  expect(trail(await until(run, has("slow", "completed"))).match(/sink/g)).toHaveLength(1);
  gates.out.resolve();
  expect((await wait(run)).outputs).toEqual([{ from: "fast" }, { from: "slow" }]);
  expect(handled).toEqual(["fast", "slow"]);
});

test("a failed step ends its own path, and the others finish", async () => {
  const gate = deferred();
  const { save, start, until, wait } = await boot({
    bad: () => Promise.reject(new Error("No ink.")),
    good: () => gate.promise,
  });
  await save(drawn("a", "bad: a > never", "good: a > b", "out: b > in"));
  const run = await start();
  const midway = await until(run, ({ steps }) => steps.some(({ status }) => status === "failed"));
  expect([midway.status, midway.error]).toEqual(["running", null]);
  gate.resolve({ n: 7 });
  const ended = await wait(run);
  expect(ended).toMatchObject({ status: "failed", outputs: [{ n: 7 }], error: { code: "network_run_step_failed" } });
  expect(ended.error.message).toBe('Step 3, of the link "bad", failed: No ink.');
  expect(trail(ended)).toBe("in a bad good b out");
});

test("updates add up to the run, and send nothing large twice", async () => {
  const { save, start, networks } = await boot({ ...looping(5), accept: ({ n }) => ({ n }) });
  await save(LOOP);
  const { id } = await start();
  const updates = [];
  for await (const update of networks.runs.updates(id)) updates.push(update);
  expect(updates.reduce(applyUpdate, undefined)).toEqual(await networks.runs.get(id));
  expect(updates.length).toBeGreaterThan(5);
  expect(updates.flatMap(({ outputs }) => outputs)).toHaveLength(5);
  expect(updates.filter(({ network }) => network)).toHaveLength(1);
  expect((await networks.runs.updates(id, { after: updates.at(-1).seq }).next()).done).toBe(true);
});

test("usage is summed over the steps", async () => {
  const spend = (inputs, task) => task.recordUsage({ tokens: 5 }) ?? inputs;
  const { save, run } = await boot({ a: spend, out: spend });
  await save(drawn("a", "out: a > in"));
  expect((await run()).usage).toEqual({ tokens: 10 });
});
