import { readEditable } from "@fredica/core/model";
import { expect, it } from "vitest";
import { layoutGraph, positionsOf } from "./layout";

const boxesOf = (ids) => ids.map((id) => ({ id, width: 220, height: 60 }));
const numbered = (count) => Array.from({ length: count }, (_, index) => `n${index}`);

function overlaps(positions) {
  const all = [...positions.values()].sort((a, b) => a.x - b.x || a.y - b.y);
  return all.filter(
    (at, index) => index > 0 && at.x - all[index - 1].x < 220 && Math.abs(at.y - all[index - 1].y) < 60,
  );
}

it.each([
  ["a small tree", 30, (index) => index >> 1],
  ["a wide fan", 3000, () => 0],
  ["a chain too long to recurse along", 20_000, (index) => index - 1],
])("lays out %s from left to right, with no overlap", (_name, count, sourceOf) => {
  const ids = numbered(count);
  const links = ids.slice(1).map((target, index) => ({ source: ids[sourceOf(index + 1)], target }));
  const positions = layoutGraph(boxesOf(ids), links);
  expect(links.filter(({ source, target }) => positions.get(target).x < positions.get(source).x + 220)).toEqual([]);
  expect(overlaps(positions)).toEqual([]);
});

it("takes cycles, unknown ends and ids that objects have", () => {
  const links = [
    ["__proto__", "constructor"],
    ["constructor", "__proto__"],
    ["constructor", "gone"],
  ];
  const positions = layoutGraph(
    boxesOf(["__proto__", "constructor"]),
    links.map(([source, target]) => ({ source, target })),
  );
  expect([...positions.values()].flatMap(({ x, y }) => [x, y]).filter(Number.isFinite)).toHaveLength(4);
  expect(overlaps(positions)).toEqual([]);
});

it("keeps a workflow's own positions, and puts the other nodes below them", () => {
  const nodes = [
    { id: "a", type: "MERGE", position: { x: 500, y: 70 } },
    { id: "b", type: "MERGE" },
  ];
  const positions = positionsOf(readEditable({ name: "w", nodes }));
  expect(Object.fromEntries(positions)).toEqual({ a: { x: 500, y: 70 }, b: { x: 500, y: 170 } });
});
