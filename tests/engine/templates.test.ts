import { expect, test } from "vitest";
import { echo, flow, merge, when } from "./support/flows";
import { boot, expectFailure, onEachStore, statuses } from "./support/harness";

onEachStore((boot) => {
  test("a lone placeholder keeps its type", async () => {
    const { run } = await boot();
    const template = {
      list: "%inputs.list%",
      zero: "%inputs.zero ?? 5%",
      no: "%inputs.no%",
      none: "%inputs.none%",
      deep: [{ x: "%inputs.list.1%", y: "%inputs.list[0]%" }],
      text: "%inputs.zero% of %inputs.list%",
    };
    const inputs = { list: ["a", "b"], zero: 0, no: false, none: null };
    const { context } = await run(flow([echo("a", template)]), { inputs });
    expect(context.a).toEqual({ ...inputs, deep: [{ x: "b", y: "a" }], text: '0 of ["a","b"]' });
  });

  test("every namespace", async () => {
    const { run } = await boot({
      materials: async (id) => ({ source_id: `BV-${id}` }),
      paths: { media_dir: "/media" },
      config: { hw: "auto" },
    });
    const a = echo("a", { out: "%paths.media_dir%/%material.source_id%.mp4", hw: "%config.hw%" });
    const b = echo("b", ["%run.id%", "%run.business_date%"]);
    const ended = await run(flow([a, b], "", { output: { file: "%context.a.out%" } }), { material_id: "m1" });
    expect(ended.context.a).toEqual({ out: "/media/BV-m1.mp4", hw: "auto" });
    expect(ended.context.b).toEqual([ended.id, expect.stringMatching(/^\d{4}-\d\d-\d\d$/)]);
    expect(ended.output).toEqual({ file: "/media/BV-m1.mp4" });
  });

  test.each(['say "hi"\\\n$& 你好🌍', "NUL \0, half a pair \ud83d and \u2028"])(
    "text arrives unchanged: %j",
    async (text) => {
      const { run, runs } = await boot();
      const ended = await run(flow([echo("a", '{"prompt": "<%inputs.text%>"}')]), { inputs: { text } });
      expect(ended.context.a).toEqual({ prompt: `<${text}>` });
      expect(await runs.get(ended.id)).toEqual(ended);
    },
  );

  test("other percent signs are text", async () => {
    const { run } = await boot();
    const x = "chunk_%03d.wav %(title)s %E4%B8%AD";
    const template = { x, y: "50% to %inputs.n%% %inputs.n%%inputs.n%", z: "%%context.a.b%" };
    const { context } = await run(flow([echo("a", template)]), { inputs: { n: 7 } });
    expect(context.a).toEqual({ x, y: "50% to 7% 77", z: "%context.a.b%" });
  });

  test("data is never scanned again", async () => {
    const { run } = await boot({ secrets: { key: "sk-0123456789" } });
    const nodes = [
      echo("a", { t: "%material.title%" }),
      echo("b", { t: "is %context.a.t%" }),
      echo("c", { t: "%context.a.t%", key: "%secrets.key%" }),
    ];
    const { context } = await run(flow(nodes, "a>b a>c"), { material: { title: "%secrets.key%" } });
    expect(context).toMatchObject({ b: { t: "is %secrets.key%" }, c: { t: "%secrets.key%", key: "***" } });
  });

  test("a missing value fails the node, with no retry", async () => {
    const { run, count } = await boot();
    const ended = await run(flow([echo("a"), echo("b", { x: "%context.a.constructor%" }, { max_retries: 3 })], "a>b"));
    expect(statuses(ended)).toEqual({ completed: "a", failed: "b" });
    expectFailure(ended, "b", "template_unresolved", "context.a.constructor");
    expect(count("b")).toBe(0);
  });
});

const inputs = {
  n: 7,
  none: null,
  empty: "",
  list: ["a", "b"],
  "odd.key": 1,
  "50%": 2,
  名字: "丽",
  "a-b": { c: true },
};

async function render(text) {
  const { run } = await boot({ config: { a: 1 } });
  return run(flow([merge("m", { value: text })]), { inputs });
}

test.each([
  ['%inputs["odd.key"]%', 1],
  ['%inputs["50%"]%', 2],
  ["%inputs.名字%", "丽"],
  ["%inputs.a-b.c%", true],
  ["%inputs%", inputs],
  ["LIKE '%config%'", "LIKE '%config%'"],
  [" %inputs.n%", " 7"],
  ["%inputs.n%\n", "7\n"],
  ["<%inputs.none%|%inputs.a-b%|%inputs.empty%>", '<null|{"c":true}|>'],
  ["%inputs.none ?? inputs.gone ?? inputs.n%", 7],
  ["%inputs.none??inputs.n%", 7],
  ['%inputs.empty ?? "x"%', ""],
  ['%inputs.n.deeper ?? "100% ?? sure"%', "100% ?? sure"],
  ["%inputs.gone ?? null%", null],
  ["%inputs.gone ?? -1.5e2%", -150],
  ["%inputs.gone ?? []%", []],
  ['%inputs.gone ?? {"a": [1, "%"]}%', { a: [1, "%"] }],
  ['%material.title ?? "untitled"%', "untitled"],
  ["%%%inputs.n%", "%7"],
  ["%%%%inputs.n%", "%%inputs.n%"],
  ["100%% sure, %d%%, %s %PATH% %", "100%% sure, %d%%, %s %PATH% %"],
  ["%Y-%m-%d.%H%M", "%Y-%m-%d.%H%M"],
  ["a%20b.c%20d", "a%20b.c%20d"],
  ["%example.com%", "%example.com%"],
])("%j gives %j", async (text, value) => {
  expect((await render(text)).context.m).toEqual({ value });
});

test.each([
  "inputs.gone",
  "inputs.list[2]",
  "inputs.__proto__",
  "inputs.list.map",
  "inputs.none.a",
  "material.title",
  "config.b",
])("%s is missing, and the error names it", async (path) =>
  expectFailure(await render(`a %${path}% b`), "m", "template_unresolved", path),
);

test("keys are not templates, and __proto__ is a key like any other", async () => {
  const { run } = await boot();
  const template = JSON.parse('{"%inputs.n%": 1, "__proto__": {"n": "%inputs.n%"}}');
  const { context } = await run(flow([echo("a", template)]), { inputs });
  expect(JSON.stringify(context.a)).toBe('{"%inputs.n%":1,"__proto__":{"n":7}}');
});

test("a skipped node has no value", async () => {
  const { run } = await boot();
  const nodes = [when("c", "false"), echo("a", { v: 1 }), merge("m", "%context.a.v%")];
  expectFailure(await run(flow(nodes, "c:true>a a>m c:false>m")), "m", "template_unresolved", "context.a.v", "skipped");
});

test("the whole context holds only what is upstream", async () => {
  const { run } = await boot();
  const { context } = await run(flow([merge("other"), echo("a", { v: 1 }), echo("z", "%context%")], "a>z"));
  expect(context.z).toEqual({ a: { v: 1 } });
});

test("an output that cannot be resolved fails the run, unless it has a target", async () => {
  const { run } = await boot();
  const definition = flow([echo("a"), echo("b")], "a>b", { output: { v: "%context.b.v%" } });
  expect(await run(definition)).toMatchObject({
    status: "failed",
    output: null,
    error: { code: "template_unresolved", node_id: null, message: expect.stringContaining("context.b.v") },
  });
  expect(await run(definition, { target_node_id: "a" })).toMatchObject({ status: "completed", output: null });
});

test("a fallback in single quotes is text", async () => {
  expect((await render("%inputs.gone ?? 'en'%, %inputs.n ?? '50%'%")).context.m).toEqual({ value: "en, 7" });
});
