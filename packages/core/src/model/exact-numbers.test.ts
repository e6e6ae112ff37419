import fc from "fast-check";
import { expect, it } from "vitest";
import { InexactNumberError, numberProblem, parseExactJson } from "./exact-numbers";

const RUNS = { seed: 1, numRuns: 2000 };

it.each("0 -0.0 19.90 1e3 1E+21 9007199254740992 1000000000000000000000 0x1F .5 5e-324".split(" "))(
  "keeps %s",
  (written) => {
    expect(numberProblem(written)).toBeUndefined();
  },
);

it.each([
  "9007199254740993",
  "-7310459921837465123",
  "9223372036854775808",
  "7.310459921837465123e18",
  "1700000000.123456789",
  "1.0000000000000000001",
  "0x20000000000001",
  "1e999",
  "1e-999",
])("refuses %s", (written) => {
  expect(numberProblem(written)).toContain(`${written} has more digits`);
});

it("keeps what JavaScript prints, and what C prints for a fraction", () => {
  const isKept = (value) => {
    expect(parseExactJson(JSON.stringify(value))).toBe(value + 0);
    if (!Number.isInteger(value)) expect(parseExactJson(value.toPrecision(17))).toBe(value);
  };
  fc.assert(fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), isKept), RUNS);
});

it("finds a long number after any text, and none inside one", () => {
  const text = fc.string({ unit: fc.constantFrom('"', "\\", "7310459921837465123", "-", "e") });
  const isFound = (before) => {
    const json = JSON.stringify({ [before]: [before] });
    expect(parseExactJson(json)).toEqual(JSON.parse(json));
    expect(() => parseExactJson(`[${json},7310459921837465123]`)).toThrow(InexactNumberError);
  };
  fc.assert(fc.property(text, isFound), RUNS);
});
