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
const pathsOf = (value) => problemsOf(schema, value, "Required").map(({ path }) => path);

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
