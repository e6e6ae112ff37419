import { expect, test } from "vitest";
import { boot, calling, drawn, refused } from "../../test/harness";
import { namedInputs } from "./named-inputs";

const TEXT = { type: "string" };
const brief = (schema) =>
  namedInputs(schema)?.map(({ name, isNeeded, takesNull }) => `${name}${isNeeded ? "!" : ""}${takesNull ? "?" : ""}`);

test.each([
  [{ allOf: [{ properties: { a: TEXT } }, { allOf: [{ required: ["a", "b"] }] }] }, ["a!", "b!?"]],
  [{ $ref: "#/$defs/a~1b%20c", $defs: { "a/b c": { properties: { a: TEXT }, allOf: [{ $ref: "#" }] } } }, ["a"]],
  [{ properties: { a: { $ref: "#/$defs/text" } }, $defs: { text: TEXT } }, ["a"]],
  [{ properties: { a: { type: ["string", "null"] } }, allOf: [{ properties: { a: TEXT } }] }, ["a"]],
  [{ required: ["a"], allOf: [{ properties: { a: { default: 1 } } }] }, ["a?"]],
  [{ properties: {}, oneOf: [{ properties: { a: TEXT }, required: ["a"] }, { required: ["b"] }] }, ["a", "b?"]],
  [{ anyOf: [{ properties: { a: TEXT } }, {}] }, undefined],
])("the inputs of %j are %j", (schema, expected) => {
  expect(brief(schema)).toEqual(expected);
});

test("inputs under allOf are filled, and checked before the start", async () => {
  const input_schema = { properties: { n: {} }, allOf: [{ properties: { topic: TEXT }, required: ["topic"] }] };
  const { save, run, start, engine } = await boot({ a: (inputs) => ({ got: inputs }) });
  await save(drawn("a", "out: a > in"), [calling("a", undefined, { input_schema })]);
  expect((await run({ inputs: { n: 1, topic: "tides", other: 2 } })).outputs[0].got).toEqual({ n: 1, topic: "tides" });
  await engine.definitions.update({ id: "in", expected_version: 1, output: { topic: 7 } });
  await refused(start(), "invalid_network", "gives number where string is wanted");
});
