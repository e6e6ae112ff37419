import fc from "fast-check";
import { expect, test } from "vitest";
import { freeze } from "./frozen-json";
import { DEFAULT_LIMITS } from "./limits";

const rules = { subject: "It", sizeLimit: "resultBytes", invalidCode: "invalid_request" };
const text = fc.string({ unit: fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit)) });
const anything = fc.anything({
  key: fc.oneof(text, fc.constantFrom("__proto__", "toJSON", "0")),
  values: [
    text,
    fc.string(),
    fc.boolean(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constantFrom(null, undefined, () => 1),
  ],
  withBoxedValues: true,
  withDate: true,
  withNullPrototype: true,
  withSparseArray: true,
});

test("writes exactly what JSON.stringify does, and refuses it one byte short", () => {
  fc.assert(
    fc.property(anything, (value) => {
      const expected = JSON.stringify(value) ?? "null";
      const bytes = Buffer.byteLength(expected);
      expect(freeze(value, rules, { ...DEFAULT_LIMITS, resultBytes: bytes }).text).toBe(expected);
      expect(() => freeze(value, rules, { ...DEFAULT_LIMITS, resultBytes: bytes - 1 })).toThrow("limits.resultBytes");
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("refuses a value that shares its parts into terabytes, without building it", () => {
  let value = ["x".repeat(1000)];
  for (let level = 0; level < 40; level++) value = [value, value];
  expect(() => freeze(value, rules, DEFAULT_LIMITS)).toThrow("limits.resultBytes");
});

test.each([127, 128, 129, 256, 1000])("a container of %i entries is written as JSON.stringify writes it", (length) => {
  const list = Array.from({ length }, (_, index) => (index % 3 === 0 ? undefined : { at: new Date(index) }));
  const value = { list, fields: { ...list } };
  const rules = { subject: "It", sizeLimit: "resultBytes", invalidCode: "invalid_inputs" };
  expect(freeze(value, rules, DEFAULT_LIMITS).text).toBe(JSON.stringify(value));
});

test("plain data is refused with the place of its fault, as any other is", () => {
  const circle = { list: [] };
  circle.list.push(circle);
  const refusal = (value, limits) => () => freeze(value, rules, { ...DEFAULT_LIMITS, ...limits });
  expect(refusal({ list: [1, Number.NaN] })).toThrow("list[1] is NaN");
  expect(refusal({ a: { b: 1n } })).toThrow("a.b is a BigInt");
  expect(refusal(circle, { jsonDepth: 1e9 })).toThrow("list[0] refers to itself");
  expect(refusal({ a: Object.defineProperty({}, "b", { enumerable: true, get: () => JSON.parse("?") }) })).toThrow(
    "a.b threw",
  );
  expect(refusal([[[]]], { jsonDepth: 2 })).toThrow("limits.jsonDepth");
  expect(refusal([[[]]], { jsonDepth: 3 })().text).toBe("[[[]]]");
});
