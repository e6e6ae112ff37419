import { expect, test } from "vitest";
import { RunOutline } from "../trace/run-outline";
import { placeNodes } from "./place-nodes";

const at = (id, column, row, more) => ({ id, type: "MERGE", position: { x: column * 300, y: row * 140 }, ...more });
const slot = { type: "SUB_WORKFLOW", sub_def_id: "child" };
const outline = new RunOutline({
  definition: {
    nodes: [
      at("before", 0, 0),
      at("one", 1, 0, slot),
      at("many", 1, 1, { ...slot, for_each: [1, 2] }),
      at("below", 1, 2),
      at("after", 2, 0),
    ],
    edges: [],
  },
  sub_workflows: [{ id: "child", nodes: [at("a", 5, 5), at("b", 6, 7)], edges: [] }],
});

test("open slots hold their nodes, show the item that was opened last, and cover no other node", () => {
  const { nodes } = placeNodes(outline, new Set(["one", "many", "many[0]", "many[1]"]));
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const overlaps = nodes.flatMap((a, index) =>
    nodes.slice(index + 1).flatMap((b) => (overlap(a, b) ? `${a.path} ${b.path}` : [])),
  );
  expect(overlaps).toEqual(["one one.a", "one one.b", "many many[1].a", "many many[1].b"]);
});
