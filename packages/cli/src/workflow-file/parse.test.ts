import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { toYaml } from "../terminal/yaml-output";
import { parseJson } from "./parse-json";
import { parseYaml } from "./parse-yaml";
import { InvalidFile, SourceText } from "./source-text";

const RUNS = { seed: 1, numRuns: 1000 };
const WORDS =
  "a b 007 1 -0 +1 1.0 1. .5 1e3 1e999 0x1F 0o7 0b1 1_000 .inf null ~ True yes 2027-01-31 << __proto__ 你 😀 9007199254740993";
const MARKS = [
  ..." \n\t:-,?#|>'\"\\[]{}!&*%@`\u00a0\u2028\u0085",
  ": ",
  "- ",
  "\n  ",
  "\n\n",
  "---",
  "...",
  "|+",
  ">-",
];
const piece = fc.constantFrom(...WORDS.split(" "), ...MARKS);
const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.constantFrom(null, true, 0, 0.1 + 0.2, -1e21, 1e-7)),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(text, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

/** A file with a few slips of the hand. */
const edited = (write) =>
  fc.tuple(value, fc.array(fc.tuple(fc.nat(), fc.nat(2), piece), { maxLength: 2 })).map(([content, edits]) =>
    edits.reduce((file, [place, length, added]) => {
      const characters = Array.from(file);
      return characters.toSpliced(place % (characters.length + 1), length, added).join("");
    }, write({ content })),
  );

const read = (file, parse = parseYaml) => parse(new SourceText("a", file)).value;

describe.each([
  ["JSON", parseJson, JSON.stringify],
  ["YAML", parseYaml, stringify],
])("%s", (_, parse, write) => {
  it("is read as another library wrote it", () => {
    const readsBack = (content) => {
      // That library leaves this name unquoted, which makes it a merge key.
      fc.pre(!JSON.stringify(content).includes('"<<":'));
      expect(JSON.stringify(read(write({ content }), parse))).toBe(JSON.stringify({ content }));
    };
    fc.assert(fc.property(value, readsBack), RUNS);
  });

  it("gives a value or a place in the file, whatever was mistyped", () => {
    const isAnswered = (file) => {
      try {
        parse(new SourceText("a", file)).offsetOf(["content", 0, "a"]);
      } catch (error) {
        if (!(error instanceof InvalidFile)) throw error;
        const [{ column, source }] = error.problems;
        expect(column >= 1 && column <= source.length + 1).toBe(true);
      }
    };
    fc.assert(fc.property(edited(write), isAnswered), RUNS);
  });

  it("finds where a path is written, or the nearest thing that holds it", () => {
    const file = '{"a": [1, {"007": "x", "b": ["y"]}]}';
    const { offsetOf } = parse(new SourceText("a", file));
    const paths = [["a", 1, "007"], ["a", 1, "b", 0], ["a", 1, "gone", 0], ["gone"]];
    expect(paths.map((path) => file.substr(offsetOf(path), 3))).toEqual(['"00', '"y"', '{"0', '{"a']);
  });
});

it.each([
  ["a: {\n  b: [\n    1,\n  ]\n}\nc: 2", { a: { b: [1] }, c: 2 }],
  ["a: { b:\t1,\tc: 2 }", { a: { b: 1, c: 2 } }],
  ["007: a\n7: b\nnull: c\n12345678901234567891: d", { "007": "a", 7: "b", null: "c", "12345678901234567891": "d" }],
  ['a: !!str 12345678901234567891\n"<<": <<', { a: "12345678901234567891", "<<": "<<" }],
  ["[0, 0.5, +1, 1e-5, 25e6, 0x1F, 19.90, NO, !!int 007]", [0, 0.5, 1, 1e-5, 25e6, 31, 19.9, "NO", 7]],
  ["a: &a {x: 1, y: 1}\nb: {y: 2, <<: [{x: 3}, *a]}", { a: { x: 1, y: 1 }, b: { x: 3, y: 2 } }],
  ["%YAML 1.2\n---\na: yes\n...\n", { a: "yes" }],
])("reads %j", (file, expected) => {
  expect(read(file)).toEqual(expected);
});

it.each([
  ["a: [%x%]", /^1:5 .*% goes in quotes/],
  ["a: !(b || c)", /^1:4 .*! goes in quotes/],
  ["a: {b: !!ctx.c}", /^1:8 .*! goes in quotes/],
  ["a: >= 1", /^1:5 .*goes in quotes/],
  ["a: {{ b }}", /^1:5 .*in quotes/],
  ["a: 'it's'", /^1:8 .*whole value in quotes/],
  ["a: b ? c : d", /^1:4 .*holds ": "/],
  ["a: b\n  c: d", /^1:4 .*next line is indented/],
  ["a: 1\nb:2\n\nc: 3", /^2:1 A colon and a space/],
  ["a:\n  - b:1\n    c: 2", /^2:5 A colon and a space/],
  ["a:\n    b: 1\n  c: 2", /^3:1 .*not indented like/],
  ["a:\n  b: 1\n\tc: 2", /^3:1 .*has a tab/],
  ['a: "b\nc: 1', /^1:4 A closing quote/],
  ["a: [1\nb: 2", /^2:1 A closing } or ]/],
  ['a: "C:\\Users"', /^1:7 .*Double the backslash/],
  ["a: b\u001b", /^1:5 .*control character/],
  ['a: 1\n"a": 2', /^2:1 "a" is given twice/],
  ["a: 0x52908400098527886E0F7030069857D2E4169EE7", /^1:4 .*more digits/],
  ["zip: 01234", /^1:6 YAML reads 01234 as 1234. Put it in quotes, or write 1234/],
  ["mode: [0755]", /^1:8 YAML reads 0755 as 755/],
  ["commit: 1234e56", /^1:9 YAML reads 1234e56 as 1.234e\+59/],
  ["phone: +8613800138000", /^1:8 .*Put it in quotes/],
  ["a: !!int '7310459921837465123'", /^1:10 .*more digits/],
  ["a: 1\n: 2", /^2:1 A name is missing/],
  [`[${"1,".repeat(2_100_000)}]`, /^1:1 .*Write it as JSON/],
  ["a: 1\n---\nb: 2", /^2:1 A second document/],
  ["# Old.\n%YAML 1.1\n---\na: yes", /^2:1 .*YAML 1.2/],
  ["a:\n  <<: 1", /^2:3 << takes an object/],
  ["a: &a x\nb: &a [*a]", /^2:8 No anchor &a ends before this/],
  ["[".repeat(2000), /^1:\d+ .*nested/],
])("explains mistake %#", (file, expected) => {
  let problem = {};
  try {
    read(file);
  } catch (error) {
    [problem] = error.problems;
  }
  expect(`${problem.line}:${problem.column} ${problem.message}`).toMatch(expected);
});

it("prints YAML that reads back as the same value", () => {
  const readsBack = (content) => {
    expect(JSON.stringify(read(toYaml({ content, last: 1 })))).toBe(JSON.stringify({ content, last: 1 }));
  };
  fc.assert(fc.property(value, readsBack), RUNS);
});

it("takes an anchor's ten thousandth use, and refuses aliases that would fill the memory", () => {
  expect(read(`- &task { a: 1, b: 1 }\n${"- { <<: *task, b: 2 }\n".repeat(10_000)}`).at(-1)).toEqual({ a: 1, b: 2 });
  const doubling = Array.from({ length: 40 }, (_, level) => `- &a${level + 1} [*a${level}, *a${level}]\n`);
  expect(() => read(`- &a0 x\n${doubling.join("")}`)).toThrow(/over 16 MiB/);
  expect(() => read("a: &a [*a]")).toThrow(/No anchor &a ends before this/);
});
