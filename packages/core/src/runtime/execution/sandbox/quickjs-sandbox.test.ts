import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { QuickJsSandbox } from "./quickjs-sandbox";

const MiB = 1024 * 1024;
const FOREVER = "(() => { for (;;); })()";
const busyFor = (ms) => `(() => { for (const end = Date.now() + ${ms}; Date.now() < end; ); return true; })()`;

function open(limits = {}) {
  const sandbox = new QuickJsSandbox({ conditionMs: 30_000, conditionBytes: 64 * MiB, ...limits });
  const evaluate = (expression, scope = {}, signal = new AbortController().signal) =>
    sandbox.evaluate({ expression, scope: JSON.stringify(scope) }, signal);
  return { evaluate, close: () => sandbox.close() };
}

function openForTest(limits) {
  const sandbox = open(limits);
  onTestFinished(sandbox.close);
  return sandbox;
}

const failure = (code, text) => ({ code, retryable: false, message: expect.stringContaining(text) });
const { evaluate, close } = open();
afterAll(close);

describe("results", () => {
  it.each([
    ["inputs.flag", true],
    ["ctx.a.n > 2 // enough?", false],
    ["material.kind", "视频\u0000😀\ud800"],
    ["'\u0000\ud800'", "\u0000\ud800"],
    ["['a', 'b']", ["a", "b"]],
    ["[]", []],
  ])("%j gives %j", async (expression, value) => {
    const scope = { ctx: { a: { n: 1 } }, inputs: { flag: true }, material: { kind: "视频\u0000😀\ud800" } };
    expect(await evaluate(expression, scope)).toEqual(value);
  });

  it.each([
    ["1", "the number 1"],
    ["null", "null"],
    ["undefined", "undefined"],
    ["{}", "an object"],
    ["import('node:fs')", "a promise"],
    ["['a', true]", "an array with a boolean at [1]"],
    ["'x'.repeat(1e6)", "more than 65536 characters"],
    ["Array(1e5).fill('')", "more than 65536 characters"],
  ])("%s is invalid", async (expression, gave) => {
    await expect(evaluate(expression)).rejects.toMatchObject(failure("condition_invalid_result", `gave ${gave}.`));
  });

  it.each([
    ["ctx.a", "TypeError: cannot read property 'a' of undefined"],
    ["(() => { throw { why: 1 }; })()", '{"why":1}'],
    ["(() => { throw Object.create(null); })()", "cannot be shown"],
    ["(() => { throw 'x'.repeat(1e6); })()", `: ${"x".repeat(500)}…`],
    ["(function again() { return again() + 1; })()", "stack"],
    ["JSON.parse('['.repeat(1e6))", "stack"],
    ["eval('('.repeat(1e6))", "stack"],
  ])("%s fails", async (expression, message) => {
    const [bad, next] = await Promise.allSettled([evaluate(expression), evaluate("true")]);
    expect(bad.reason).toMatchObject(failure("condition_error", message));
    expect(next.value).toBe(true);
  });
});

describe("isolation", () => {
  it("reaches nothing of the host", async () => {
    const names = ["process", "require", "fetch", "console", "setTimeout", "std", "os", "WebAssembly"];
    const expression = "inputs.filter((name) => name in Math.random.constructor('return this')())";
    expect(await evaluate(expression, { inputs: names })).toEqual([]);
  });

  it("leaves nothing behind", async () => {
    await evaluate(
      `(globalThis.left = Object.prototype.mark = 1, delete Math.random, JSON.parse = null,
      Promise.resolve().then(() => { globalThis.late = 1; }), true)`,
      { inputs: "secret" },
    );
    expect(await evaluate("[typeof left, typeof late, typeof {}.mark, typeof inputs, typeof Math.random()]")).toEqual([
      ...Array(4).fill("undefined"),
      "number",
    ]);
  });

  it("stays sound while memory is churned and reset", async () => {
    for (let round = 1; round <= 40; round++) {
      const inputs = Array.from({ length: round ** 2 * 20 }, (_, n) => ({ [`k${n % 97}`]: `v${n}` }));
      const expression = `[new Map(inputs.map((item) => [Object.values(item)[0], new Uint8Array(9)])).size,
        new Uint8Array(1e5).some(Boolean), new Date(0).toISOString(), /(b+)c/.exec("abbc")[1], 2n ** 70n].join()`;
      expect(await evaluate(expression, { inputs })).toBe(
        `${inputs.length},false,1970-01-01T00:00:00.000Z,bb,${2n ** 70n}`,
      );
    }
  });

  it("gives each expression other random numbers", async () => {
    expect(await evaluate("'' + Math.random()")).not.toBe(await evaluate("'' + Math.random()"));
  });

  it("cannot forge a result by tampering", async () => {
    const tamper = "JSON.stringify = Object.prototype.toJSON = String.prototype.toJSON = Array.isArray = () => 7";
    expect(await evaluate(`(${tamper}, ['a'])`)).toEqual(["a"]);
    await expect(evaluate(`(${tamper}, 1)`)).rejects.toMatchObject({ code: "condition_invalid_result" });
  });
});

describe("the deadline", () => {
  it.each([FOREVER, "/^(a+)+$/.test('a'.repeat(60) + '!')", "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1)"])(
    "stops %s, and no other",
    async (expression) => {
      const { evaluate } = openForTest({ conditionMs: 200 });
      const [before, bad, after] = await Promise.allSettled(["'a'", expression, "'b'"].map((text) => evaluate(text)));
      expect(bad.reason).toMatchObject(failure("condition_timeout", "limits.conditionMs (200 ms)"));
      expect([before.value, after.value, await evaluate("'c'")]).toEqual(["a", "b", "c"]);
    },
  );

  it("does not count time in the queue", async () => {
    const { evaluate } = openForTest({ conditionMs: 300 });
    expect(await Promise.all(Array.from({ length: 24 }, () => evaluate(busyFor(30))))).toEqual(Array(24).fill(true));
  });

  it("does not count a blocked host", async () => {
    const { evaluate } = openForTest({ conditionMs: 300 });
    await evaluate("true");
    const result = evaluate(busyFor(60));
    await sleep(30);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    expect(await result).toBe(true);
  });

  it("lets others pass a runaway, which closing rejects", async () => {
    const { evaluate, close } = open({ conditionMs: 1e9 });
    const runaway = evaluate(FOREVER).catch((error) => error);
    const keys = Array.from({ length: 500 }, (_, n) => `${n}`);
    expect(await Promise.all(keys.map((inputs) => evaluate("inputs", { inputs })))).toEqual(keys);
    await close();
    expect(await runaway).toMatchObject(failure("condition_error", "closed"));
  });
});

describe("the memory cap", () => {
  it.each([
    "(() => { for (const all = []; ; ) all.push(new Uint8Array(1e6)); })()",
    "(() => { for (let list; ; ) list = { list }; })()",
    "'x'.repeat(2e8)",
    "new ArrayBuffer(2 ** 31 - 1)",
  ])("stops %s, and no other", async (expression) => {
    const [bad, next] = await Promise.allSettled([evaluate(expression), evaluate("true")]);
    expect(bad.reason).toMatchObject(failure("condition_error", "limits.conditionBytes"));
    expect(next.value).toBe(true);
  });

  it.each([4, 20])("refuses %i MiB of data that cannot fit", async (size) => {
    const { evaluate } = openForTest({ conditionBytes: 16 * MiB });
    await expect(evaluate("true", { inputs: "x".repeat(size * MiB) })).rejects.toMatchObject(
      failure("condition_error", "limits.conditionBytes"),
    );
    expect(await evaluate("true")).toBe(true);
  });

  it("gives memory back", async () => {
    const { evaluate } = openForTest({ conditionBytes: 512 * MiB });
    await evaluate("true");
    const before = process.memoryUsage.rss();
    expect(await evaluate("new Uint8Array(3e8).fill(1).length > 0")).toBe(true);
    await expect.poll(() => process.memoryUsage.rss() - before, { timeout: 10_000 }).toBeLessThan(100 * MiB);
  });
});

describe("aborting", () => {
  it("drops what runs and what waits", async () => {
    const { evaluate } = openForTest({ conditionMs: 1e9 });
    await evaluate("true");
    const controller = new AbortController();
    const dropped = Promise.allSettled(Array.from({ length: 300 }, () => evaluate(FOREVER, {}, controller.signal)));
    const kept = evaluate("'kept'");
    await sleep(150);
    controller.abort("stop");
    expect((await dropped).map(({ reason }) => reason)).toEqual(Array(300).fill("stop"));
    expect(await kept).toBe("kept");
    await expect(evaluate("true", {}, controller.signal)).rejects.toBe("stop");
  });
});
