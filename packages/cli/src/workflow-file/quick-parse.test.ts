import fc from "fast-check";
import { CORE_SCHEMA, load, mergeTag } from "js-yaml";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { toYaml } from "../terminal/yaml-output";
import { parseJson } from "./parse-json";
import { parseYaml } from "./parse-yaml";
import { quickJson, quickYaml } from "./quick-parse";
import { SourceText } from "./source-text";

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

it.each([
  ["JSON", quickJson, parseJson, JSON.stringify],
  ["YAML", quickYaml, parseYaml, stringify],
])("gives for %s the value that the full parser does, or none", (_, quickly, fully, write) => {
  let answers = 0;
  const agrees = (file) => {
    const quick = quickly(file);
    if (quick === undefined) return;
    answers++;
    expect(JSON.stringify(quick)).toBe(JSON.stringify(fully(new SourceText("a", file)).value));
  };
  fc.assert(fc.property(edited(write), agrees), RUNS);
  expect(answers).toBeGreaterThan(RUNS.numRuns / 4);
});

it("prints YAML that reads back as the same value", () => {
  const readsBack = (content) => {
    expect(JSON.stringify(load(toYaml({ content, last: 1 }), { schema: CORE_SCHEMA.withTags(mergeTag) }))).toBe(
      JSON.stringify({ content, last: 1 }),
    );
  };
  fc.assert(fc.property(value, readsBack), RUNS);
});

it("takes an anchor's thousandth use, and refuses aliases that would fill the memory", () => {
  const read = (file) => parseYaml(new SourceText("a", file)).value;
  expect(read(`- &task { a: 1, b: 1 }\n${"- { <<: *task, b: 2 }\n".repeat(1000)}`).at(-1)).toEqual({ a: 1, b: 2 });
  const doubling = Array.from({ length: 40 }, (_, level) => `- &a${level + 1} [*a${level}, *a${level}]\n`);
  expect(() => read(`- &a0 x\n${doubling.join("")}`)).toThrow(/over 16 MiB/);
  expect(() => read("a: &a [*a]")).toThrow(/No anchor &a ends before this/);
});
