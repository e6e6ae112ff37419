import { expect, test } from "vitest";
import { problemsOf } from "./validator";

const schema = {
  type: "object",
  properties: {
    'a/b "名"': { type: "string" },
    size: { type: "integer", minimum: 1, default: 3 },
    mail: { type: "string", format: "email" },
    rows: { type: "array", items: { type: "object", required: ["id"] } },
  },
  required: ['a/b "名"', "size"],
  additionalProperties: false,
};
const demands = { required: "required", other: "other", byKeyword: { minimum: (bound) => `from ${bound}` } };
const pathsOf = (value) => problemsOf(schema, value, demands).map(({ path }) => path);

test("each problem is at its own field, once", () => {
  expect(pathsOf({})).toEqual([['a/b "名"']]);
  expect(pathsOf({ 'a/b "名"': 1, size: 0, rows: [{ id: 1 }, {}] })).toEqual([
    ['a/b "名"'],
    ["size"],
    ["rows", "1", "id"],
  ]);
});

test("what the engine accepts is not refused: a field that has a default, or a loose format", () => {
  expect(pathsOf({ 'a/b "名"': "", mail: "nobody" })).toEqual([]);
});

test.each([
  ["then", JSON.parse('{ "if": { "required": ["a"] }, "then": { "required": ["b"] } }'), "b", "required"],
  ["dependentRequired", { dependentRequired: { a: ["b"] } }, "b", "required"],
  ["$ref", { properties: { a: { $ref: "#/$defs/big" } }, $defs: { big: { minimum: 5 } } }, "a", "from 5"],
  ["anyOf", { properties: { a: { anyOf: [{ type: "null" }, { type: "number", minimum: 5 }] } } }, "a", "from 5"],
  ["allOf", { allOf: [{ properties: { a: { minimum: 5 } } }] }, "a", "from 5"],
  ["not", { properties: { a: { not: { const: 1 } } } }, "a", "other"],
])("a demand inside %s is put in the form's words, under its field", (_, compound, field, message) => {
  expect(problemsOf(compound, { a: 1 }, demands)).toEqual([{ path: [field], message }]);
});

test("reads a draft-04 bound as the engine does", () => {
  const old = { $schema: "http://json-schema.org/draft-04/schema#", minimum: 0, exclusiveMinimum: true };
  const wording = { ...demands, byKeyword: { exclusiveMinimum: (bound) => `over ${bound}` } };
  expect([0, 0.5].map((value) => problemsOf(old, value, wording))).toEqual([[{ path: [], message: "over 0" }], []]);
});
