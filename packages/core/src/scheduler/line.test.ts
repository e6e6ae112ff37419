import fc from "fast-check";
import { expect, test } from "vitest";
import { Line } from "./line";

const byValue = (a, b) => a - b;

test("gives its items in order, however they are added, dropped and filtered", () => {
  const move = fc.oneof({ arbitrary: fc.nat(30), weight: 3 }, fc.constantFrom("shift", "shift", "shift", "filter"));
  fc.assert(
    fc.property(fc.array(move, { size: "large" }), (moves) => {
      const line = new Line(byValue);
      let sorted = [];
      for (const move of moves) {
        if (move === "shift") {
          line.shift();
          sorted.shift();
        } else if (move === "filter") {
          line.keepOnly((item) => item % 5 > 0);
          sorted = sorted.filter((item) => item % 5 > 0);
        } else {
          line.add(move);
          sorted = [...sorted, move].sort(byValue);
        }
        expect(line.first).toBe(sorted[0]);
      }
      expect(line.nearFront(sorted.length + 1)).toEqual(sorted);
    }),
    { seed: 1, numRuns: 100 },
  );
});
