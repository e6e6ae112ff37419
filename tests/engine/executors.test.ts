import { runInNewContext } from "node:vm";
import { defineExecutor } from "@fredica/core";
import { expect, test } from "vitest";
import * as z from "zod";
import { echo, flow, hold, task } from "./support/flows";
import { boot, collect, expectFailure, onEachStore, record } from "./support/harness";

const retrying = { max_retries: 2, retry_delay_ms: 0 };

/** Runs one executor as the node `a`, followed by a node that echoes its result. */
async function runWith(executor, payload = {}, request = {}) {
  const { run } = await boot({ executors: [defineExecutor({ type: "MINE", ...executor })] });
  return run(flow([task("a", "MINE", payload, retrying), echo("z", { got: "%context.a%" })], "a>z"), request);
}

onEachStore((boot) => {
  test("an attempt is on record before its executor is called", async () => {
    const { start, held, store } = await boot();
    const reader = await boot({ store, concurrency: 0 });
    const { id } = await start(flow([hold("a", { n: 1 })]));
    expect((await held("a")).task).toMatchObject({ runId: id, nodeId: "a", attempt: 1, tenantId: null });
    expect((await reader.runs.get(id)).nodes).toMatchObject([{ status: "running", attempts: 1, payload: { n: 1 } }]);
  });

  test("usage adds up over attempts and nodes", async () => {
    const { start, wait, held, runs } = await boot();
    const started = await start(flow([hold("a", {}, retrying), hold("b")]));
    const first = await held("a");
    first.task.recordUsage({ tokens: 5 });
    first.fail();
    for (const call of [await held("a", 2), await held("b")]) {
      call.task.recordUsage({ tokens: 1, cents: 2 });
      call.finish();
    }
    const ended = await wait(started);
    expect(record(ended, "a").usage).toEqual({ tokens: 6, cents: 2 });
    expect((await runs.get(ended.id)).usage).toEqual({ tokens: 7, cents: 4 });
  });
});

test("an executor gets its own copy of the payload, on each attempt", async () => {
  const seen = [];
  const run = (payload, { attempt }) => {
    seen.push([...payload.list, ...payload.fixed]);
    payload.list.push("changed");
    payload.fixed.push("changed");
    if (attempt === 1) throw new Error("again");
  };
  const ended = await runWith({ run }, { list: "%inputs.list%", fixed: [2] }, { inputs: { list: [1] } });
  expect(seen).toEqual([
    [1, 2],
    [1, 2],
  ]);
  expect(ended.inputs).toEqual({ list: [1] });
  expect(record(ended, "a").payload).toEqual({ list: [1], fixed: [2] });
});

test("validate gets its own copy of the template", async () => {
  const validate = (template) => {
    template.sizes.sort();
    return [];
  };
  const ended = await runWith({ validate, run: (payload) => payload }, { sizes: [2, 1] });
  expect(ended.context.a).toEqual({ sizes: [2, 1] });
});

test("a result that is changed after it was returned stays as it was", async () => {
  const { start, wait, held } = await boot();
  const started = await start(flow([hold("a"), hold("b"), echo("z", "%context.a%")], "a>b b>z"));
  const result = { n: 1 };
  (await held("a")).finish(result);
  const next = await held("b");
  result.n = 2;
  next.finish();
  expect((await wait(started)).context).toMatchObject({ a: { n: 1 }, z: { n: 1 } });
});

test.each([
  ["undefined", undefined, null],
  ["a Date", { at: new Date(0), gone: undefined }, { at: "1970-01-01T00:00:00.000Z" }],
  ["holes and functions", [undefined, () => 1], [null, null]],
  ["negative zero", -0, 0],
  ["text that spells NaN", "NaN null", "NaN null"],
  ["false", false, false],
  ["empty objects", [{}, Object.create(null), new (class Empty {})()], [{}, {}, {}]],
  ["typed arrays, however long", [Uint8Array.of(7), new Float32Array(0)], [{ 0: 7 }, {}]],
  ["data from another realm", runInNewContext("({ empty: {}, list: [{ n: 1 }] })"), { empty: {}, list: [{ n: 1 }] }],
])("later nodes see %s as JSON stores it", async (_, result, stored) => {
  const { context } = await runWith({ run: () => result });
  expect(context).toStrictEqual({ a: stored, z: { got: stored } });
});

const cyclic = { inner: {} };
cyclic.inner.back = cyclic;

test.each([
  ["a cycle", cyclic, /circular|cycle|itself/i],
  ["a BigInt", { size: 1n }, /BigInt/i],
  ["NaN", { list: [{ score: Number.NaN }] }, /score.*NaN|NaN.*score/],
  ["Infinity", { ratio: 1 / 0 }, /Infinity/],
  ["a Map", { counts: new Map([["a", 1]]) }, /counts is a Map.*Object.fromEntries/],
  ["a Set", [new Set([1])], /\[0\] is a Set/],
  ["a promise that nobody awaited", { page: Promise.resolve(1) }, /page is a Promise. Await it/],
  ["a Response", new Response("text"), /it is a Response/],
  ["an Error", { error: Object.assign(new Error("no file"), { code: "ENOENT" }) }, /error is an Error/],
  [
    "an Error from another realm",
    runInNewContext("[Object.assign(new Error('no file'), { errno: 2 })]"),
    /is an Error/,
  ],
  ["an Error with a tag", Object.assign(new Error("no row"), { [Symbol.toStringTag]: "DbError", n: 1 }), /is an Error/],
  ["a Map with a field", Object.assign(new Map([["a", 1]]), { name: "counts" }), /it is a Map/],
  ["a promise with a field", [Object.assign(Promise.resolve(1), { pid: 7 })], /is a Promise/],
  ["an iterator", { names: new Map([["a", 1]]).keys() }, /names is a Map Iterator/],
  ["an ArrayBuffer", { bytes: new ArrayBuffer(4) }, /bytes is an ArrayBuffer/],
  ["a toJSON that throws", { toJSON: () => JSON.parse("{") }, /JSON/],
])("%s is result_invalid, and is not retried", async (_, result, cause) => {
  const ended = await runWith({ run: () => result });
  expectFailure(ended, "a", "result_invalid", cause);
  expect(record(ended, "a").attempts).toBe(1);
});

test.each([
  ["an Error", new RangeError("out of range"), /out of range/],
  ["a string", "plain text", /plain text/],
  ["an object", { status: 503 }, /503/],
  ["undefined", undefined, /undefined/],
  ["an Error with a code", Object.assign(new Error("no file"), { code: "ENOENT" }), /no file/],
  ["an Error with a cause", new Error("fetch failed", { cause: new Error("ECONNREFUSED") }), /ECONNREFUSED/],
  ["a cause from another realm", new Error("failed", { cause: runInNewContext("new Error('EPIPE')") }), /EPIPE/],
  ["an AggregateError", new AggregateError([new Error("ECONNREFUSED")]), /ECONNREFUSED/],
  ["a cycle", cyclic, /./],
])("throwing %s is task_failed", async (_, thrown, cause) => {
  const run = () => {
    throw thrown;
  };
  expectFailure(await runWith({ run }), "a", "task_failed", cause);
});

test.each([
  ["a missing field", (payload) => payload.no.such, /'such'\) \(TypeError at executors\.test\.ts:\d+\)$/],
  ["bad JSON", () => JSON.parse("{"), / \(SyntaxError at executors\.test\.ts:\d+\)$/],
  ["a wrong argument to Node", () => Buffer.from(undefined), / \(TypeError at executors\.test\.ts:\d+\)$/],
  ["a deliberate throw", () => Promise.reject(new Error("No stock.")), /^No stock\.$/],
])("the failure from %s says where it was thrown only if it is a slip", async (_, run, message) => {
  expect(record(await runWith({ run }), "a").error.message).toMatch(message);
});

test("an executor may be an instance with fields of its own", async () => {
  class Counter {
    type = "COUNT";
    count = 6;
    run() {
      return ++this.count;
    }
  }
  const { run } = await boot({ executors: [new Counter()] });
  expect((await run(flow([task("a", "COUNT")]))).context.a).toBe(7);
});

test("another library's schema is used even if it cannot be put as JSON Schema", async () => {
  const unsupported = () => {
    throw new Error("A transform cannot be converted.");
  };
  const validate = ({ n }) => ({ value: n * 2 });
  const jsonSchema = { input: unsupported, output: unsupported };
  const input = { "~standard": { version: 1, vendor: "other", validate, jsonSchema } };
  expect((await runWith({ input, run: (doubled) => doubled }, { n: 3 })).context.a).toBe(6);
});

test("the input schema parses the payload", async () => {
  const input = z.object({
    n: z.coerce.number(),
    mode: z.string().default("fast"),
    at: z.string().transform((text) => new Date(text)),
  });
  const run = ({ n, mode, at }) => [n, mode, at.getUTCFullYear()];
  expect((await runWith({ input, run }, { n: "3", at: "2020-06-01" })).context.a).toEqual([3, "fast", 2020]);
});

test("a payload that does not fit names the field, and the executor is not called", async () => {
  const executor = { input: z.object({ width: z.number() }), run: () => expect.unreachable() };
  const ended = await runWith(executor, { width: "%inputs.w%" }, { inputs: { w: "wide" } });
  expectFailure(ended, "a", "payload_invalid", "width", "number");
  expect(record(ended, "a").attempts).toBeLessThan(2);
});

test("a result that does not fit names the field, and is not retried", async () => {
  const ended = await runWith({ output: z.object({ text: z.string() }), run: () => ({ text: 1 }) });
  expectFailure(ended, "a", "result_invalid", "text");
  expect(record(ended, "a").attempts).toBe(1);
});

test("a result schema that throws does not make a finished task run again", async () => {
  const output = z.string().transform((text) => JSON.parse(text));
  const ended = await runWith({ output, run: () => "not JSON" });
  expect(record(ended, "a")).toMatchObject({ attempts: 1, error: { code: "result_invalid" } });
});

test("an executor may be an instance of a class", async () => {
  class Counter {
    type = "COUNT";
    #count = 0;
    run() {
      return ++this.#count;
    }
  }
  const { run } = await boot({ executors: [new Counter()] });
  expect((await run(flow([task("a", "COUNT")]))).context.a).toBe(1);
});

test.each([
  ["spread", (context) => ({ ...context })],
  ["inherited", (context) => Object.create(context)],
  ["behind a proxy", (context) => new Proxy(context, {})],
])("the task's members work when they are %s, and taken apart", async (_, wrap) => {
  const run = (_, context) => {
    const { log, progress, emit, signal, idempotencyKey } = wrap(context);
    log("a line");
    progress(0.5);
    emit("a token");
    return [signal.aborted, typeof idempotencyKey];
  };
  const ended = await runWith({ run });
  expect(ended.error).toBeNull();
  expect(ended.context.a).toEqual([false, "string"]);
});

test("a task reads its own copy of the versions that its run pinned, whatever is saved since", async () => {
  const { start, held, engine } = await boot();
  const { workflow_def_id: id } = await start(flow([hold("a")], "", { description: "First" }));
  const { definitions } = (await held("a")).task;
  await engine.definitions.update({ id, expected_version: 1, description: "Second" });
  (await definitions()).definition.nodes.length = 0;
  expect(await definitions()).toMatchObject({
    definition: { id, version: 1, description: "First", nodes: [{ id: "a" }] },
    sub_workflows: [],
  });
});

test("idempotency keys differ between runs, nodes and items, and fit an HTTP header", async () => {
  const { run, calls } = await boot();
  const definition = flow([echo("转码"), echo("b", {}, { for_each: "%inputs.xs%" })]);
  for (const _ of [1, 2]) await run(definition, { inputs: { xs: [1, 1] } });
  const keys = new Set(calls.map((call) => call.task.idempotencyKey));
  expect(keys.size).toBe(6);
  for (const key of keys) expect(key).toMatch(/^[\x21-\x7e]{1,255}$/);
});

test("reports that come after the attempt has ended are harmless", async () => {
  const { run, calls, runs } = await boot();
  const ended = await run(flow([echo("a")]));
  const { log, progress, emit } = calls[0].task;
  log("late");
  progress(0.5);
  emit("late");
  await run(flow([echo("b")]));
  expect(await runs.get(ended.id)).toEqual(ended);
  expect((await collect(runs.events(ended.id))).at(-1).type).toBe("run.completed");
});

test("taskTypes describes each executor", async () => {
  const input = z.object({ name: z.string() });
  const { engine } = await boot({ only: [], executors: [defineExecutor({ type: "GREET", input, run: () => null })] });
  const types = await engine.taskTypes();
  expect(types).toMatchObject([{ type: "GREET", effects: "once" }]);
  expect(JSON.stringify(types)).toContain('"name":{"type":"string"}');
});

test("taskTypes gives what an executor says of its looks, and an unknown icon is refused", async () => {
  const looks = { title: "Say hello", category: "Manners", icon: "chat", hidden: true };
  const greet = defineExecutor({ type: "GREET", ...looks, run: () => null });
  const { engine } = await boot({ only: [], executors: [greet] });
  expect(await engine.taskTypes()).toEqual([{ type: "GREET", effects: "once", ...looks }]);
  await expect(boot({ only: [], executors: [{ ...greet, icon: "chats" }] })).rejects.toThrow(/"GREET".*icon.*"chat"/s);
});
