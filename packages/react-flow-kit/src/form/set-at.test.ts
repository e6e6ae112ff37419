import { expect, test } from "vitest";
import { setAt } from "./set-at";

test.each([
  [{ kept: 1 }, ["a", "b"], 2, { kept: 1, a: { b: 2 } }],
  [{ a: { b: 2 }, kept: {} }, ["a", "b"], undefined, { kept: {} }],
  [{ a: 1 }, ["a"], undefined, {}],
  [{ list: [{ a: 1 }, 2] }, ["list", 0, "a"], undefined, { list: [{}, 2] }],
  [{ list: [1, 2] }, ["list", 0], undefined, { list: [null, 2] }],
  [undefined, ["__proto__", "a"], 1, JSON.parse('{"__proto__":{"a":1}}')],
])("%j with %j set to %j", (root, path, value, expected) => {
  const before = structuredClone(root);
  expect(JSON.stringify(setAt(root, path, value))).toBe(JSON.stringify(expected));
  expect(root).toEqual(before);
});
