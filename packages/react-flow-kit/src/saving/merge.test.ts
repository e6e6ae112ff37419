import { expect, it } from "vitest";
import { mergeChanges } from "./merge";

const node = (id, more) => ({ id, type: "MERGE", ...more });
const workflow = (nodes, more) => ({ name: "w", nodes, edges: [], ...more });
const base = workflow([node("a", { payload_tpl: { x: 1, y: 1 } }), node("b")], { description: "d" });

it("keeps both sides' changes, down to the fields of one payload", () => {
  const mine = workflow([node("a", { payload_tpl: { x: 2, y: 1 } }), node("b"), node("m")]);
  const theirs = workflow([node("a", { payload_tpl: { x: 1, y: 3 } }), node("t")], { name: "new", description: "d" });
  expect(mergeChanges(base, mine, theirs, ["nodes", "edges"])).toEqual({
    merged: workflow([node("a", { payload_tpl: { x: 2, y: 3 } }), node("m"), node("t")], { name: "new" }),
    clashes: [],
  });
});

it("names each clash, and keeps mine there", () => {
  const mine = workflow([
    node("a", { payload_tpl: { x: 2, y: 1 } }),
    node("b", { label: "B" }),
    node("n", { label: "N" }),
  ]);
  const theirs = workflow([node("a", { payload_tpl: { x: 3, y: 1 } }), node("n", { join: "all" })]);
  expect(mergeChanges(base, mine, theirs, ["nodes", "edges"])).toEqual({
    merged: mine,
    clashes: ["a.payload_tpl.x", "b", "n"],
  });
});
