import { defineExecutor } from "@fredica/core";
import { expect, test } from "vitest";
import * as z from "zod";
import { analyse, analysis, echo, fail, flow, merge, port, slot, task, when } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

const gives = (...outputs) => ({ outputs });
const takes = (...inputs) => ({ inputs });
const noInputs = { input_schema: { type: "object", properties: {}, additionalProperties: false } };

// Each row: the code, a definition with that one fault, and what the message must hold.
const FAULTS = [
  [
    "ambiguous_join",
    flow([echo("draft"), when("ok", "false"), echo("send")], "draft>ok ok:true>send draft>send"),
    /"send".*join/,
  ],
  ["cycle", flow([echo("a"), echo("b")], "a>b b>a"), /a.*b.*a/],
  ["duplicate_node_id", flow([echo("a"), echo("a")]), /"a"/],
  ["invalid_node_id", flow([echo("a.b")]), /a\.b.*letters/],
  ["unknown_node", flow([echo("a")], "a>b"), /"b"/],
  ["unknown_field", flow([echo("a", {}, { max_retry: 3 })]), /max_retry.*max_retries/],
  ["invalid_field", flow([echo("a", {}, { max_retries: -1 })]), /max_retries/],
  ["unknown_task_type", flow([task("a", "ECHOO")]), /ECHOO.*ECHO/],
  ["missing_condition_key", flow([when("c", "true"), echo("a")], "c>a"), /condition_key/],
  ["unexpected_condition_key", flow([echo("a"), echo("b")], "a:true>b"), /CONDITION/],
  ["condition_syntax", flow([when("c", "inputs.a ==="), echo("a")], "c:true>a"), /expression/],
  ["unknown_reference", flow([echo("a", { x: "%context.nope.x%" })]), /nope/],
  ["reference_not_upstream", flow([echo("a"), echo("b", { x: "%context.a.x%" })]), /Add an edge/],
  ["unknown_namespace", flow([echo("a"), echo("b", { x: "%contxt.a.x%" })], "a>b"), /contxt.*context/],
  ["secret_not_allowed", flow([merge("m", { x: "%secrets.key%" })]), /payload_tpl/],
  ["unknown_sub_workflow", flow([slot("s", "nope")]), /nope/],
  ["sub_workflow_too_deep", flow([slot("s", "middle")]), /subWorkflowDepth/],
  ["unknown_port", flow([echo("a", {}, gives(port("text", "string"))), echo("b")], "a.txt>b.s"), /txt.*text/],
  [
    "port_type_mismatch",
    flow([echo("a", { n: 1 }, gives(port("n", "number"))), echo("b", {}, takes(port("s", "string")))], "a.n>b.s"),
    /number.*string/,
  ],
  ["port_unconnected", flow([echo("a", {}, takes(port("text", "string", true)))], "", noInputs), /text/],
];

onEachStore((boot) => {
  test.each(FAULTS)("%s is refused, with its place and fix", async (code, definition, message) => {
    const { definitions } = await boot();
    await definitions.create(analysis);
    await definitions.create(flow([analyse("s", "zh")], "", { id: "middle" }));
    const { errors } = await definitions.validate(definition);
    expect(errors).toMatchObject([{ code, message: expect.stringMatching(message), path: expect.any(Array) }]);
    expect(errors[0].node_id ?? errors[0].edge_id).toBeDefined();
    expect((await refused(definitions.create(definition), "invalid_definition", message)).details.errors).toEqual(
      errors,
    );
    expect((await definitions.list()).items).toHaveLength(2);
  });
});

async function codesOf(definition, options?) {
  const { definitions } = await boot(options);
  await definitions.create(analysis);
  const { errors, warnings } = await definitions.validate(definition);
  return [...errors.map(({ code }) => code).sort(), ...warnings.map(({ code }) => `warning ${code}`)];
}

test("every problem is reported at once", async () => {
  const nodes = [
    echo("a", { x: "%context.nope%" }, { timeout_ms: "soon", lable: "A" }),
    task("b", "NOPE"),
    when("c", "("),
  ];
  expect(await codesOf(flow(nodes, "a>gone c>b"))).toEqual([
    "condition_syntax",
    "invalid_field",
    "missing_condition_key",
    "unknown_field",
    "unknown_node",
    "unknown_reference",
    "unknown_task_type",
  ]);
});

test("a problem's path leads to the very string", async () => {
  const { definitions } = await boot();
  const { errors } = await definitions.validate(flow([echo("a"), echo("b", { list: [0, { x: "%context.no%" }] })]));
  expect(errors).toMatchObject([{ node_id: "b", path: ["nodes", 1, "payload_tpl", "list", 1, "x"] }]);
});

const gated = (reader) => flow([when("c", "true"), echo("a"), echo("b"), reader], "c:true>a c:false>b a>z b>z");

test.each([
  ["a node that leads to itself", flow([echo("a")], "a>a"), ["cycle"]],
  ["a node that reads itself", flow([echo("a", "%context.a%")]), ["reference_not_upstream"]],
  [
    "a fallback that is not upstream",
    flow([echo("a"), echo("b", "%inputs.x ?? context.a%")]),
    ["reference_not_upstream"],
  ],
  ["a condition that reads a stranger", flow([echo("a"), when("c", "ctx.a.ok")]), ["reference_not_upstream"]],
  ["a condition that reads no node", flow([when("c", "ctx.nope.ok")]), ["unknown_reference"]],
  ["two statements", flow([when("c", "1); (2")]), ["condition_syntax"]],
  ["item with no for_each", flow([echo("a", "%item%")]), ["unknown_reference"]],
  ["sub outside an output_mapping", flow([echo("a", "%sub.x%")]), ["unknown_reference"]],
  [
    "a child's node read from outside",
    flow([analyse("s", "zh"), echo("z", "%context.analyze%")], "s>z"),
    ["unknown_reference"],
  ],
  ["an output that reads no node", flow([], "", { output: "%context.nope%" }), ["unknown_reference"]],
  ["a secret in for_each", flow([echo("a", {}, { for_each: "%secrets.list%" })]), ["secret_not_allowed"]],
  ["a secret in an input_mapping", flow([analyse("s", "%secrets.key%")]), ["secret_not_allowed"]],
  ["a secret in the output", flow([], "", { output: "%inputs.a ?? secrets.key%" }), ["secret_not_allowed"]],
  ["all secrets at once", flow([echo("a", "%secrets%")]), ["secret_not_allowed"]],
  ["a field of another node type", flow([merge("m", {}, { max_retries: 1 })]), ["unknown_field"]],
  ["a handle at one end only", flow([echo("a"), echo("b")], "a.x>b"), ["invalid_field"]],
  ["a payload that is broken JSON", flow([echo("a", '{"n": 1,}')]), ["invalid_field"]],
  ["an input_schema that is no schema", flow([], "", { input_schema: { type: "text" } }), ["invalid_field"]],
  ["a pattern that is no pattern", flow([], "", { input_schema: { type: "string", pattern: "(" } }), ["invalid_field"]],
  [
    "a bypass of a fallback",
    flow([echo("x"), fail("a"), echo("h"), echo("z")], "x>a a!>h a>z x>z"),
    ["ambiguous_join"],
  ],
  ["a gate beside a plain edge", flow([echo("x"), when("c", "true"), echo("z")], "c:true>z x>z"), ["ambiguous_join"]],
  [
    "a gate that arrives only at a port",
    flow([echo("x"), when("c", "true"), echo("a"), echo("z")], "x>c c:true>a a.v>z.v x>z"),
    ["warning ambiguous_join"],
  ],
  ["a MERGE beside a gate", flow([echo("x"), when("c", "true"), merge("z")], "x>c c:true>z x>z"), []],
  ["a read of a node that may be skipped", gated(echo("z", "%context.a.v%")), ["warning reference_may_be_skipped"]],
  ["the same read with a fallback", gated(echo("z", "%context.a.v ?? context.b.v%")), []],
  ["a read within one branch", flow([when("c", "true"), echo("a"), echo("z", "%context.a%")], "c:true>a a>z"), []],
  [
    "an integer into a number",
    flow([echo("a", {}, gives(port("n", "integer"))), echo("b", {}, takes(port("n", "number")))], "a.n>b.n"),
    [],
  ],
  ["a required port with no input_schema", flow([echo("a", {}, takes(port("text", "string", true)))]), []],
])("%s", async (_, definition, codes) => {
  expect(await codesOf(definition)).toEqual(codes);
});

test("an executor's own check is heard, and one that throws does not break validation", async () => {
  const picky = defineExecutor({
    type: "PICKY",
    input: z.looseObject({}),
    validate: (template) =>
      template.model.startsWith("old") ? [{ code: "retired", message: "That model is retired.", path: ["model"] }] : [],
    run: () => null,
  });
  const { definitions } = await boot({ executors: [picky] });
  await refused(definitions.create(flow([task("a", "PICKY", { model: "old-1" })])), "invalid_definition", "retired");
  expect((await definitions.validate(flow([task("a", "PICKY", {})]))).errors).toMatchObject([{ node_id: "a" }]);
});

test("a condition that says context for ctx is told so when it is saved", async () => {
  const { definitions } = await boot();
  const reading = (expression) => definitions.create(flow([echo("my-probe"), when("c", expression)], "my-probe>c"));
  await refused(reading('context["my-probe"].ok'), "invalid_definition", "ctx");
  await refused(reading("ctx.my-probe.ok"), "invalid_definition", 'ctx["my-probe"]');
  await reading("[ctx].some((context) => context)");
});
