import { expect, test } from "vitest";
import { echo, fail, flow, hold, when } from "./support/flows";
import { boot, expectFailure, onEachStore, statuses } from "./support/harness";

onEachStore((boot) => {
  test("reads ctx, material and inputs", async () => {
    const { run } = await boot();
    const check = when("c", 'ctx.t.words > inputs.min && material.lang === "zh"');
    const ended = await run(
      flow([echo("t", { words: 120 }), check, echo("y"), echo("n"), echo("n2")], "t>c c:true>y c:false>n n>n2"),
      { material: { lang: "zh" }, inputs: { min: 100 } },
    );
    expect(statuses(ended)).toEqual({ completed: "t c y", skipped: "n n2" });
  });

  test("a result picks edges by their keys", async () => {
    const { run } = await boot();
    for (const [name, expression, wiring, expected, keys] of [
      ["several keys", '["a", "d"]', "c:a>a c:b>b c:d>d", { completed: "c a d", skipped: "b" }, ["a", "d"]],
      ["default", '"fr"', "c:zh>a c:default>b c:default>d", { completed: "c b d", skipped: "a" }, ["default"]],
      [
        "a match beside a default",
        '["zh", "fr"]',
        "c:zh>a c:default>b b>d",
        { completed: "c a", skipped: "b d" },
        ["zh"],
      ],
      [
        "a boolean to the default",
        "false",
        "c:true>a c:default>b b>d",
        { completed: "c b d", skipped: "a" },
        ["default"],
      ],
      ["an if with no else", "false", "c:true>a a>b b>d", { completed: "c", skipped: "a b d" }, []],
      ["an empty array", "[]", "c:x>a a>b b>d", { completed: "c", skipped: "a b d" }, []],
      ["a key given twice", '["x", "x"]', "c:x>a a>b b>d", { completed: "c a b d" }, ["x"]],
    ]) {
      const ended = await run(flow([when("c", expression), echo("a"), echo("b"), echo("d")], wiring));
      expect(statuses(ended), name).toEqual(expected);
      expect(ended.context.c, name).toEqual({ keys });
    }
  });

  test("each kind of failure has its code, and names its cause", async () => {
    const { run } = await boot({ limits: { conditionMs: 300 } });
    for (const [code, expression, cause] of [
      ["condition_unmatched", '"fr"', /fr.*zh/],
      ["condition_invalid_result", "42", /number|42/],
      ["condition_error", "process.env.HOME", /process/],
      ["condition_timeout", "(() => { for (;;); })()", /conditionMs/],
    ]) {
      const ended = await run(flow([when("c", expression), echo("a")], "c:zh>a"));
      expect(statuses(ended)).toEqual({ failed: "c" });
      expectFailure(ended, "c", code, cause);
    }
  });

  test("leaves nothing behind", async () => {
    const { run } = await boot();
    const first = when("c1", "(() => { try { globalThis.x = 1; Object.prototype.y = 1; } catch {} return true; })()");
    const second = when("c2", 'typeof x === "undefined" && ({}).y === undefined');
    const ended = await run(flow([first, second, echo("a")], "c1:true>c2 c2:true>a"));
    expect(statuses(ended)).toEqual({ completed: "c1 c2 a" });
  });
});

/** Runs expressions side by side, each with an edge keyed "true", after the node `t`. */
async function evaluate(expressions, request, options) {
  const { run } = await boot(options);
  const nodes = expressions.map((expression, n) => when(`c${n}`, expression));
  const wiring = nodes.map(({ id }) => `t>${id} ${id}:true>z`).join(" ");
  const before = [echo("other", { n: 2 }), echo("t", { n: 1, list: [1, 2] })];
  const ended = await run(flow([...before, ...nodes, echo("z", {}, { join: "any" })], wiring), request);
  return ended.nodes.slice(2, 2 + nodes.length).map(({ result, error }) => error?.code ?? result.keys.join());
}

test("only a string, a boolean or an array of strings is a result", async () => {
  const expressions = [
    "null",
    "undefined",
    "1",
    "({})",
    "[1]",
    '["true", null]',
    "() => true",
    "Promise.resolve(true)",
    "1n",
  ];
  expect(await evaluate(expressions)).toEqual(expressions.map(() => "condition_invalid_result"));
});

test("data can be read in every way that JavaScript allows", async () => {
  const expressions = [
    'ctx["t"]["n"] === 1',
    "ctx[inputs.name].n === 1",
    "ctx?.t?.list?.length === 2",
    "ctx.t.list.includes(2)",
    '"t" in ctx',
    'ctx.hasOwnProperty("t")',
    'ctx.t.hasOwnProperty("n") && !ctx.t.hasOwnProperty("m")',
    "(({ t }) => t.n === 1)(ctx)",
    "[{ q: 1 }].every((ctx) => ctx.q === 1)",
    'JSON.stringify(inputs) === \'{"name":"t","text":"你好🌍"}\'',
    "inputs.text.length === 4 && inputs.text[0] === '你'",
    "inputs.missing === undefined",
    "ctx.t.n === 1 // a comment",
    "\n  ctx.t.n === 1;\n",
  ];
  expect(await evaluate(expressions, { inputs: { name: "t", text: "你好🌍" } })).toEqual(expressions.map(() => "true"));
});

test("ctx holds only what is upstream, whatever else has finished", async () => {
  expect(await evaluate(['Object.keys(ctx).join() === "t"', 'ctx["oth" + "er"] === undefined'])).toEqual([
    "true",
    "true",
  ]);
});

test("nothing of the host can be reached", async () => {
  const names = ["process", "require", "fetch", "setTimeout", "secrets", "config", "paths"];
  const expressions = [
    ...names.map((name) => `typeof ${name} === "undefined"`),
    'ctx.t.constructor.constructor("return typeof process")() === "undefined"',
  ];
  const options = { secrets: { key: "sk-0123456789" }, config: { a: 1 } };
  expect(await evaluate(expressions, {}, options)).toEqual(expressions.map(() => "true"));
});

test("an expression cannot change what other nodes read", async () => {
  const { run } = await boot();
  const nodes = [echo("t", { n: 1 }), when("c", "(ctx.t.n = 2, true)"), echo("z", "%context.t.n%")];
  expect((await run(flow(nodes, "t>c c:true>z"))).context).toMatchObject({ t: { n: 1 }, z: 1 });
});

test("a handled failure is in ctx, and a skipped node is not", async () => {
  const { run } = await boot();
  const check = when("c", 'ctx.a.error.code === "task_failed" && ctx.ok === undefined', { join: "any" });
  const ended = await run(flow([fail("a"), echo("ok"), check, echo("z")], "a>ok ok>c a!>c c:true>z"));
  expect(statuses(ended)).toEqual({ failed: "a", skipped: "ok", completed: "c z" });
});

test("a condition's failure can be handled", async () => {
  const { run } = await boot();
  const nodes = [when("c", "inputs.a.b"), echo("y"), echo("h", "%context.c.error.code%")];
  const ended = await run(flow(nodes, "c:true>y c!>h"));
  expect(ended).toMatchObject({ status: "completed", context: { h: "condition_error" } });
});

test("a condition runs when every worker is busy", async () => {
  const { start, heard } = await boot({ concurrency: 1 });
  await start(flow([hold("busy"), when("c", "true")]));
  expect(await heard("node.completed", "c")).toBeDefined();
});

test("runaway expressions fail alone: a lease is renewed meanwhile, and the next condition works", async () => {
  const { start, run, wait, held } = await boot({ leaseMs: 3000, limits: { conditionMs: 300 } });
  const bystander = await start(flow([hold("long")]));
  for (const expression of [
    "new Array(1e9) + ''",
    "(function f() { return f() + 1; })()",
    "(() => { for (const all = []; ; ) all.push('x'.repeat(1e6) + all.length); })()",
    "/(a+)+$/.test('a'.repeat(60) + '!')",
  ]) {
    expect((await run(flow([when("c", expression)]))).error.code).toMatch(/^condition_(error|timeout)$/);
  }
  expect((await run(flow([when("c", "true")]))).status).toBe("completed");
  (await held("long")).finish();
  expect((await wait(bystander)).nodes).toMatchObject([{ status: "completed", attempts: 1 }]);
});
