import fc from "fast-check";
import { expect, test } from "vitest";
import { finishNow } from "../../../model/work";
import { parseInPieces } from "./parse-in-pieces";

const awkward = fc.string({ unit: fc.constantFrom(...'"\\,[]{}:a中', '"nodes":[') });
const key = fc.oneof(fc.constantFrom("nodes", "edges", "__proto__", "7"), awkward);
const value = fc.anything({ key, values: [awkward, fc.integer(), fc.constant(null)], maxDepth: 2 });

test("gives what JSON.parse does, with its keys in the same order, wherever it cuts", () => {
  const objects = fc.dictionary(key, fc.oneof(value, fc.array(value)));
  const property = fc.property(objects, fc.nat(40), (object, pieceLength) => {
    const text = JSON.stringify(object);
    expect(JSON.stringify(finishNow(parseInPieces(text, pieceLength)))).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("pauses within a long list", () => {
  const text = JSON.stringify({ nodes: Array(100).fill({ id: "a" }) });
  expect([...parseInPieces(text, 100)]).toHaveLength(10);
});

test("refuses text that is cut short", () => {
  const text = JSON.stringify({ name: "a", nodes: [{ id: "a" }, { id: "b" }], edges: [] });
  for (let length = 2; length < text.length; length++) {
    expect(() => finishNow(parseInPieces(text.slice(0, length), 1)), text.slice(0, length)).toThrow(SyntaxError);
  }
});
