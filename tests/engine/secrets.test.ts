import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineExecutor, TaskError } from "@fredica/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { echo, fail, flow, hold, task } from "./support/flows";
import { boot, collect, expectFailure, onEachStore, record, scratchFolder, sqliteAt } from "./support/harness";

const KEY = "sk-0123456789";
const secrets = { key: KEY };

onEachStore((boot) => {
  test("masked in payloads, results and errors, and later nodes see the masked result", async () => {
    const { run, calls } = await boot({ secrets });
    const nodes = [
      echo("a", { auth: "Bearer %secrets.key%" }),
      fail("b", { message: "bad key %secrets.key%" }),
      echo("c", "%context.a%"),
    ];
    const ended = await run(flow(nodes, "a>c"));
    expect(calls.map(({ payload }) => payload.auth)).toEqual([`Bearer ${KEY}`, undefined, "Bearer ***"]);
    expect(record(ended, "a")).toMatchObject({ payload: { auth: "Bearer ***" }, result: { auth: "Bearer ***" } });
    expect(ended.error.message).toBe("bad key ***");
    expect(JSON.stringify(ended)).not.toContain(KEY);
  });
});

test("in no database byte, event, log or error, however an executor spills it", async () => {
  const folder = scratchFolder();
  const spill = defineExecutor({
    type: "SPILL",
    run({ key, how }, { log, progress, emit, recordUsage }) {
      log(`using ${key}`);
      progress(0.5, key);
      emit({ [key]: [key] });
      recordUsage({ [key]: 1 });
      if (how === "code") throw new TaskError(key, key);
      if (how === "cause") throw new Error("401", { cause: new Error(key) });
      if (how === "object") throw { headers: { key } };
      return how === "invalid" ? { [key]: Number.NaN } : { [key]: { deep: [`<${key}>`] } };
    },
  });
  const { run, runs, events, engine, resume } = await boot({
    store: sqliteAt(join(folder, "a.db")),
    secrets,
    executors: [spill],
  });
  const more = { for_each: "%inputs.hows%", max_retries: 1, retry_delay_ms: 0 };
  const first = await run(flow([task("a", "SPILL", { key: "%secrets.key%", how: "%item%" }, more)]), {
    inputs: { hows: ["result", "code", "cause", "object", "invalid"] },
  });
  expect(record(first, "a[0]").result).toEqual({ "***": { deep: ["<***>"] } });
  const shown = [first, await resume(first), events, await collect(runs.events(first.id)), await runs.list()];
  expect(JSON.stringify(shown)).not.toContain(KEY);
  const bytes = () =>
    readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), "latin1"))
      .join();
  const whileOpen = bytes();
  await engine.stop();
  for (const stored of [whileOpen, bytes()])
    expect([stored.includes("using ***"), stored.includes(KEY)]).toEqual([true, false]);
});

const ODD = 'wJal/rX+K7 "M\\D<é>&=';
const unicodeEscape = (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;

test.each([
  ["as it is", ODD],
  ["JSON-escaped", JSON.stringify(ODD).slice(1, -1)],
  ["JSON-escaped twice", JSON.stringify(JSON.stringify(ODD).slice(1, -1)).slice(1, -1)],
  ["JSON-escaped as Go does", JSON.stringify(ODD).slice(1, -1).replace(/[<>&]/g, unicodeEscape)],
  ["JSON-escaped as PHP does", JSON.stringify(ODD).slice(1, -1).replace("é", unicodeEscape).replace("/", "\\/")],
  ["URL-encoded", encodeURIComponent(ODD)],
  ["URL-encoded as Python does", encodeURIComponent(ODD).replace("%2F", "/")],
  ["in a form", new URLSearchParams({ k: ODD }).toString().slice(2)],
  ["in a URL's query", new URL(`http://host.invalid/?${ODD}`).search.slice(1)],
])("masked when it comes back %s", async (_, form) => {
  const { start, wait, held } = await boot({ secrets: { key: ODD } });
  const started = await start(flow([hold("a", { key: "%secrets.key%" })]));
  (await held("a")).finish(`(${form})`);
  expect((await wait(started)).context.a).toBe("(***)");
});

test("any secret is masked whole, in one or two layers of escaping", async () => {
  let [secret, spilled] = ["", ""];
  const { definitions, runs, wait } = await boot({
    secrets: () => secret,
    executors: [{ type: "SPILL", run: () => spilled }],
  });
  const { id } = await definitions.create(flow([task("a", "SPILL", "%secrets.key%")]));
  const escaping = fc.constantFrom(
    (text) => JSON.stringify(text).slice(1, -1),
    (text) => text.replace(/[^\w]/g, unicodeEscape),
    (text) => encodeURIComponent(text),
    (text) => new URLSearchParams({ k: text }).toString().slice(2),
  );
  const anySecret = fc.string({ unit: fc.constantFrom(...'an2F/+= %"\\\n<é字🌍'), minLength: 8, maxLength: 20 });
  const property = fc.asyncProperty(anySecret, fc.array(escaping, { maxLength: 2 }), async (chosen, layers) => {
    secret = chosen;
    spilled = `(${layers.reduce((text, layer) => layer(text), chosen)})`;
    expect((await wait(await runs.start({ workflow_def_id: id }))).context.a).toBe("(***)");
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("masked before a long message is cut", async () => {
  const { start, wait, held, events } = await boot({ secrets });
  const started = await start(flow([hold("a", { key: "%secrets.key%" })]));
  const call = await held("a");
  for (const indent of ["", "...."]) call.task.log(indent + KEY.repeat(10_000));
  call.fail(new Error(KEY.repeat(10_000)));
  expect(JSON.stringify([await wait(started), events])).not.toContain("sk-");
});

test("a part of one is hidden from errors, logs and progress, and left in a result unless the executor asks", async () => {
  const hook = "https://Hooks.Example/send/9fK2xQ7mZp41LbVw";
  const parse = defineExecutor({ type: "PARSE", run: ({ key }) => JSON.parse(key) });
  const { start, wait, held, events } = await boot({
    secrets: { key: "tok_live_9fK2xQ7mZp41", hook },
    executors: [parse],
  });
  const started = await start(flow([task("parse", "PARSE", { key: "%secrets.key%" }), hold("a", "%secrets.hook%")]));
  const { task: context, finish } = await held("a");
  context.log(`No answer from ${new URL(hook).host}, or from https://other.test`);
  context.progress(0.5, hook.slice(-10));
  const cut = ["https://Hooks.Example/help", hook.slice(-10)];
  finish({ cut, masked: context.mask(cut) });
  const ended = await wait(started);
  expectFailure(ended, "parse", "task_failed", /"\*\*\*"\.\.\. is not valid JSON/);
  expect(events.flatMap(({ message, text }) => message ?? text ?? [])).toEqual(
    expect.arrayContaining(["No answer from ***, or from https://other.test", "***"]),
  );
  expect(ended.context.a).toEqual({ cut, masked: [cut[0], "***"] });
});

test("the engine's own messages hold no part of a long secret", async () => {
  const key = `sk-${"0123456789".repeat(30)}`;
  const strict = defineExecutor({ type: "STRICT", input: z.object({ key: z.enum(["a"]) }), run: () => null });
  const { run } = await boot({ secrets: { key }, executors: [strict] });
  const payload = { key: "%secrets.key%" };
  const schemas = [{ type: "number" }, { enum: ["a"] }, { const: "a" }, { pattern: "^a" }, { maxLength: 3 }];
  const ended = await run(
    flow([
      task("zod", "STRICT", payload),
      echo("whole", "%secrets.key%", { inputs: [{ name: "x" }] }),
      ...schemas.map((schema, n) => echo(`in${n}`, payload, { inputs: [{ name: "key", schema }] })),
      ...schemas.map((schema, n) => echo(`out${n}`, payload, { outputs: [{ name: "key", schema }] })),
    ]),
  );
  expect(ended.context).toEqual({});
  expect(ended.nodes.map(({ error }) => error.message).filter((message) => message.includes("sk-0123"))).toEqual([]);
});

test("two secrets, of which one holds the other, are both hidden whole", async () => {
  const { start, wait, held } = await boot({ secrets: { a: "aaaa1111", b: "aaaa1111bbbb2222" } });
  const started = await start(flow([hold("t", ["%secrets.a%", "%secrets.b%"])]));
  (await held("t")).finish();
  expect((await wait(started)).context.t).toEqual(["***", "***"]);
});

test("no value is lost whose key differs from another only in a secret", async () => {
  const { start, wait, held } = await boot({ secrets: { a: "aaaa1111", b: "bbbb2222" } });
  const started = await start(flow([hold("t", ["%secrets.a%", "%secrets.b%"])]));
  (await held("t")).finish({ aaaa1111: 1, bbbb2222: 2, "***": 3 });
  expect((await wait(started)).context.t).toEqual({ "*** (2)": 1, "*** (3)": 2, "***": 3 });
});

test("it is looked up for each attempt, so a new key works on the retry", async () => {
  let version = 0;
  const { run, calls } = await boot({ secrets: async (name) => `${name}-version-${++version}` });
  await run(flow([fail("a", { times: 1, key: "%secrets.key%" }, { max_retries: 1, retry_delay_ms: 0 })]));
  expect(calls.map(({ payload }) => payload.key)).toEqual(["key-version-1", "key-version-2"]);
});

test("a secret that is missing or too short fails the node before its executor is called", async () => {
  const { run, called } = await boot({ secrets: { short: "1234567", enough: "12345678" } });
  const reads = (name) => echo(name, `%secrets.${name}%`);
  const ended = await run(
    flow([...["short", "enough", "gone", "constructor"].map(reads), echo("optional", '%secrets.gone ?? ""%')]),
  );
  expectFailure(ended, "short", "secret_too_short", '"short"', "8");
  expectFailure(ended, "gone", "template_unresolved", "secrets.gone");
  expectFailure(ended, "constructor", "template_unresolved");
  expect(called().sort()).toEqual(["enough", "optional"]);
  expect(JSON.stringify(ended)).not.toContain("1234567");
});

test("a lookup that fails is named as the cause", async () => {
  const { run } = await boot({ secrets: () => Promise.reject(new Error("connect ETIMEDOUT")) });
  expectFailure(await run(flow([echo("a", "%secrets.api_key%")])), "a", "task_failed", "api_key", "ETIMEDOUT");
});
