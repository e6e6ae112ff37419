import { describe, expect, it } from "vitest";
import {
  branchKeys,
  fieldsOf,
  forkMayChange,
  isBehindParent,
  MAY_BE_SKIPPED,
  nextBranchKey,
  readEditable,
  refuseConnection,
  schemaAt,
  scopeSchema,
  soundNode,
} from ".";

const object = (properties) => ({ type: "object", properties });
const [text, number] = [{ type: "string" }, { type: "number" }];
const type = {
  type: "T",
  effects: "none",
  input_schema: object({ text, number }),
  output_schema: object({ text, list: { type: "array", items: object({ number }) } }),
};
const child = readEditable({ name: "child", nodes: [{ id: "inner", type: "TASK", task_type: "T" }] });
const catalogue = { taskTypes: new Map([["T", type]]), findSubWorkflow: () => child };
const task = (id, more) => ({ id, type: "TASK", task_type: "T", ...more });
const edge = (source_node_id, target_node_id, more) => ({ source_node_id, target_node_id, ...more });

const workflow = readEditable({
  name: "w",
  input_schema: object({ text }),
  nodes: [
    task("a"),
    {
      id: "if",
      type: "CONDITION",
      condition_expr: "ctx.a.text ? 'long' : inputs.text === 'x' ? ['short', 'odd'] : []",
    },
    task("each", { for_each: "%context.a.list%" }),
    { id: "slot", type: "SUB_WORKFLOW", sub_def_id: "child", join: "any" },
    task("aside"),
  ],
  edges: [edge("a", "if"), edge("if", "each", { condition_key: "long" }), edge("each", "slot"), edge("a", "slot")],
});

describe("refuseConnection", () => {
  const ports = (source_handle, target_handle) => ({ source_handle, target_handle });
  it.each([
    [edge("a", "aside"), undefined],
    [edge("a", "aside", ports("text", "text")), undefined],
    [edge("a", "if", { on_error: true }), undefined],
    [edge("each", "a"), { code: "cycle", path: ["each", "a", "if", "each"] }],
    [edge("a", "a"), { code: "cycle", path: ["a", "a"] }],
    [edge("a", "if"), { code: "duplicate_edge" }],
    [edge("a", "aside", ports("text", undefined)), { code: "port_needed" }],
    [edge("each", "aside", ports("text", "text")), { code: "unknown_port" }],
    [
      edge("a", "aside", ports("text", "number")),
      expect.objectContaining({ code: "port_type_mismatch", given: "string", wanted: "number" }),
    ],
  ])("%j", (wanted, refusal) => {
    expect(refuseConnection(workflow, wanted, catalogue)).toEqual(refusal);
  });
});

it("finds a condition's keys in what it gives, and not in what it compares", () => {
  expect(branchKeys(workflow.nodes[1])).toEqual(["long", "short", "odd", "default"]);
  expect(nextBranchKey(workflow.nodes[1], workflow.edges)).toBe("short");
  expect(branchKeys({ id: "c", type: "CONDITION", condition_expr: "ctx.a ===" })).toEqual(["true", "false", "default"]);
});

describe("scopeSchema", () => {
  const at = (nodeId, field, ...path) => schemaAt(scopeSchema(workflow, { nodeId, field }, catalogue), path);
  const names = (...args) => [...fieldsOf(at(...args)).keys()];

  it("holds only what is upstream, and says what a branch may skip", () => {
    expect(names("slot", "input_mapping", "context")).toEqual(["each", "a", "if"]);
    expect(["each", "a"].map((id) => at("slot", "input_mapping", "context", id)[MAY_BE_SKIPPED])).toEqual([
      true,
      false,
    ]);
    expect(names(undefined, "output", "context")).toHaveLength(5);
  });

  it("has each namespace only where the engine allows it", () => {
    expect(names("if", "condition_expr")).toEqual(["ctx", "inputs", "material"]);
    expect(names("each", "payload_tpl")).toEqual(expect.arrayContaining(["secrets", "item", "index"]));
    expect(names("each", "for_each")).toEqual(["context", "inputs", "material", "run", "config", "paths"]);
    expect(names("slot", "output_mapping", "sub", "inner")).toEqual(["text", "list"]);
  });

  it("knows the element of a for_each, and that its result is a list", () => {
    expect(names("each", "payload_tpl", "item")).toEqual(["number"]);
    expect(at("slot", "input_mapping", "context", "each", "0", "text")).toEqual(text);
  });
});

it("keeps a draft's wrong and unknown fields, and draws the rest", () => {
  const node = task("a", { label: { no: 1 }, inputs: "none", colour: "red" });
  const draft = readEditable({ id: "w", version: 3, name: "w", extra: 1, nodes: [node] });
  expect(draft).toEqual({ name: "w", extra: 1, nodes: [node], edges: [] });
  expect(soundNode(draft.nodes[0])).toEqual(task("a"));
  expect(soundNode({ id: "b", type: "LOOP", position: { x: 1, y: 2 } })).toEqual({ id: "b", position: { x: 1, y: 2 } });
  expect(() => readEditable({ name: "w", nodes: { a: {} } })).toThrow(/nodes must be a list/);
});

it("knows what a fork may change", () => {
  const free = (node, fields) => fields.filter((field) => forkMayChange(field, node));
  expect(free(workflow.nodes[3], ["id", "label", "for_each", "sub_def_id", "input_mapping"])).toEqual([
    "sub_def_id",
    "input_mapping",
  ]);
  expect(free(workflow.nodes[0], ["payload_tpl", "position"])).toEqual(["position"]);
  expect(free(undefined, ["description", "output", "guarded"])).toEqual(["description"]);
});

it("finds a fork behind its parent only by its locked part", () => {
  const slot = { id: "slot", type: "SUB_WORKFLOW", sub_def_id: "a" };
  const parent = { name: "Parent", nodes: [{ id: "step", type: "MERGE" }, slot], edges: [] };
  const step = { id: "step", type: "MERGE", locked: true, position: { x: 1, y: 2 } };
  const fork = { name: "Mine", nodes: [step, { ...slot, sub_def_id: "b" }], edges: [] };
  expect(isBehindParent(fork, parent)).toBe(false);
  expect(isBehindParent(fork, { ...parent, nodes: [{ id: "step", type: "MERGE", label: "New" }, slot] })).toBe(true);
});
