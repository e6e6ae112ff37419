import { validateDefinition } from "@fredica/core/model";
import { describe, expect, it } from "vitest";
import { addNode } from "./add-node";
import { copyNodes, pasteNodes, readCopied } from "./clipboard";
import { findNode, remove, updateNode } from "./edits";
import { openDefinition } from "./open";
import { neighbour } from "./placement";
import { WorkflowStore } from "./workflow-store";

const ORIGIN = { x: 0, y: 0 };
const workflow = openDefinition({
  name: "w",
  metadata: { team: "video" },
  nodes: [
    { id: "a", type: "MERGE", position: ORIGIN, locked: true },
    { id: "if", type: "CONDITION", condition_expr: "ctx.a.ok", position: { x: 300, y: 0 } },
    { id: "b", type: "MERGE", payload_tpl: { x: "%context.a.x%", y: "%context.if.keys%" }, position: { x: 600, y: 0 } },
  ],
  edges: [
    { source_node_id: "a", target_node_id: "if" },
    { source_node_id: "if", target_node_id: "b", condition_key: "true" },
  ],
});
const edgeIds = ({ edges }) => edges.map(({ id }) => id);

describe("history", () => {
  const type = (store, id, patch) => store.edit((before) => updateNode(before, id, patch), { typed: true });

  it("undoes the letters typed into one field together, and each field by itself", () => {
    const store = new WorkflowStore(workflow);
    for (const text of ["h", "hi"]) type(store, "a", { payload_tpl: { text } });
    for (const more of ["y", "yo"]) type(store, "a", { payload_tpl: { text: "hi", more } });
    store.undo();
    expect(store.definition.nodes[0].payload_tpl).toEqual({ text: "hi" });
    store.undo();
    expect(store.definition).toBe(workflow);
    store.redo();
    store.redo();
    expect(store.definition.nodes[0].payload_tpl).toEqual({ text: "hi", more: "yo" });
  });

  it("records no edit that changes nothing, and forgets what was undone at the next that does", () => {
    const store = new WorkflowStore(workflow);
    type(store, "b", { label: "B" });
    store.undo();
    store.edit((before) => structuredClone(before));
    expect(store.getState().history).toMatchObject({ past: [], future: [expect.anything()] });
    type(store, "b", { label: "C" });
    expect(store.getState().history.future).toEqual([]);
  });

  it("drops from the selection what is gone", () => {
    const store = new WorkflowStore(workflow);
    store.select({ nodes: ["a", "b"], edges: ["if:true->b"] });
    store.edit((before) => remove(before, { nodes: ["a", "b"], edges: [] }));
    expect(store.getState().selection).toEqual({ nodes: ["a"], edges: [] });
    expect(store.definition).toMatchObject({ metadata: { team: "video" }, nodes: [{ id: "a" }, { id: "if" }] });
  });
});

describe("adding a node", () => {
  const merge = { id: "b", type: "MERGE" };

  it("gives it a free id, a free place and the condition's next key", () => {
    const { definition, id } = addNode(workflow, merge, { loose: { source_node_id: "if" } }, ORIGIN);
    expect(findNode(definition, id)).toEqual({ id: "b_2", type: "MERGE", position: { x: 600, y: 100 } });
    expect(edgeIds(definition).at(-1)).toBe("if:false->b_2");
  });

  it("makes room in an edge, which keeps its key", () => {
    const { definition } = addNode(workflow, merge, { through: "if:true->b" }, ORIGIN);
    expect(edgeIds(definition)).toEqual(["a->if", "if:true->b_2", "b_2->b"]);
    expect(definition.nodes.map(({ position }) => position.x)).toEqual([0, 300, 900, 600]);
  });

  it("leaves a port filled when it goes into the edge that fills it", () => {
    const port = { source_node_id: "a", source_handle: "x", target_node_id: "b", target_handle: "y" };
    const before = openDefinition({ ...workflow, edges: [port] });
    const { definition } = addNode(before, merge, { through: before.edges[0].id }, ORIGIN);
    expect(definition.edges).toEqual([
      before.edges[0],
      { id: "a->b_2", source_node_id: "a", target_node_id: "b_2" },
      { id: "b_2->b", source_node_id: "b_2", target_node_id: "b" },
    ]);
  });
});

describe("the clipboard", () => {
  it("makes copies that read each other, and still read what was not copied", () => {
    const { definition, nodeIds } = pasteNodes(workflow, readCopied(copyNodes(workflow, ["if", "b"])), {
      x: 0,
      y: 500,
    });
    expect(nodeIds).toEqual(["if_2", "b_2"]);
    expect(definition.nodes.at(-1)).toMatchObject({
      payload_tpl: { x: "%context.a.x%", y: "%context.if_2.keys%" },
      position: { x: 300, y: 500 },
    });
    expect(edgeIds(definition).at(-1)).toBe("if_2:true->b_2");
  });

  it("takes a whole file with no positions, and unlocks its nodes", () => {
    const file = { definition: { ...workflow, nodes: workflow.nodes.map(({ position: _, ...node }) => node) } };
    const { definition } = pasteNodes(workflow, readCopied(JSON.stringify(file)), ORIGIN);
    expect(validateDefinition(definition).errors).toEqual([]);
    expect(findNode(definition, "a_2")).toEqual({ id: "a_2", type: "MERGE", position: ORIGIN });
  });

  it.each(["", "hello", "null", "[1]", '{"nodes":5}', '{"a":1}'])("finds no nodes in %j", (text) => {
    expect(readCopied(text)).toBeUndefined();
  });
});

it("leads arrow keys to the nearest node that way", () => {
  expect(["left", "right", "up"].map((direction) => neighbour(workflow, "if", direction))).toEqual([
    "a",
    "b",
    undefined,
  ]);
});
