import { followFields, renameNodes } from "@fredica/core/model";
import fc from "fast-check";
import { expect, it } from "vitest";
import { mergeChanges } from "../../saving/merge";
import { freeName } from "../../state/free-name";
import { propertiesOf, withProperties } from "../fields/schema-edits";
import { addNode } from "../state/add-node";
import { addEdge, moveNodes, remove, updateNode } from "../state/edits";
import { WORKFLOW_MERGE } from "./merge-rules";

const merge = (base, mine, theirs, options) => mergeChanges([base, mine, theirs], WORKFLOW_MERGE, options);
const pick = (list, number) => list[number % list.length];
const idsOf = ({ nodes }) => new Set(nodes.map(({ id }) => id));
const inputsOf = ({ input_schema }) => propertiesOf(input_schema);
const withInputs = (workflow, inputs) => ({ ...workflow, input_schema: withProperties(workflow.input_schema, inputs) });
const setField = (workflow, node, field, value) =>
  updateNode(workflow, node.id, { payload_tpl: { ...node.payload_tpl, [field]: value } });

/** What the editor can do. `word` is new each time, and a node's `tag` or an input's description says which it is. */
const EDITS = {
  add(workflow, node, _, word) {
    const blank = { id: "call", type: "TASK", task_type: "CALL", payload_tpl: { tag: word } };
    return addNode(workflow, blank, { loose: node && { source_node_id: node.id } }, { x: 0, y: 0 }).definition;
  },
  rename: (workflow, node, n) =>
    renameNodes(workflow, new Map([[node.id, freeName(pick(["ask", "sum"], n), idsOf(workflow))]])),
  type: (workflow, node, n, word) => setField(workflow, node, pick(["a", "b"], n), word),
  read: (workflow, node, n, word) => setField(workflow, node, word, `%context.${pick(workflow.nodes, n).id}%`),
  readInput: (workflow, node, n, word) =>
    setField(workflow, node, word, `%inputs.${pick(inputsOf(workflow), n).name}%`),
  connect: (workflow, node, n) =>
    addEdge(workflow, { source_node_id: node.id, target_node_id: pick(workflow.nodes, n).id }),
  move: (workflow, node, n) => moveNodes(workflow, new Map([[node.id, { x: n * 20, y: 1000 }]])),
  addInput: (workflow, _, __, word) =>
    withInputs(workflow, [...inputsOf(workflow), { name: word, schema: { description: word }, required: true }]),
  renameInput(workflow, _, n, word) {
    const { name } = pick(inputsOf(workflow), n);
    const inputs = inputsOf(workflow).map((input) => (input.name === name ? { ...input, name: `in_${word}` } : input));
    return withInputs(followFields(workflow, ["inputs"], new Map([[name, `in_${word}`]])), inputs);
  },
  delete: (workflow, node) =>
    workflow.nodes.length > 1 ? remove(workflow, { nodes: [node.id], edges: [] }) : workflow,
};

const edited = (start, side, steps) =>
  steps.reduce(
    (workflow, [edit, a, b], at) => EDITS[edit](workflow, pick(workflow.nodes, a), b, `${side}${at}`),
    start,
  );
const adds = ["addInput", "add", "add", "add", "addInput"].map((edit, at) => [edit, at, 0]);
const base = edited({ name: "w", nodes: [], edges: [], input_schema: { type: "object" } }, "old", adds);

/** New nodes take the ids and the places of renamed ones. */
const REUSED_IDS = [
  ["rename", 1, 0],
  ["rename", 2, 0],
  ["add", 0, 0],
  ["add", 3, 0],
];

function holds(edits, check) {
  const steps = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(9), fc.nat(9)), { maxLength: 6 });
  const property = fc.property(steps, steps, (my, their) => {
    const sides = [edited(base, "mine", my), edited(base, "theirs", their)];
    check(merge(base, ...sides), sides);
  });
  fc.assert(property, { seed: 1, numRuns: 400, examples: [[[["add", 2, 0]], REUSED_IDS]] });
}

/** All that a workflow says, in terms that no rename changes. */
function factsOf(workflow) {
  const tagOf = (id) => workflow.nodes.find((node) => node.id === id)?.payload_tpl.tag;
  const inputOf = (name) => workflow.input_schema.properties[name]?.description;
  const meaning = (text) =>
    text.replace(/%(context|inputs)\.(\w+)%/, (_, space, name) => (space === "context" ? tagOf : inputOf)(name));
  return [
    ...workflow.nodes.flatMap(({ payload_tpl: { tag, a: _a, b: _b, ...reads } }) => [
      tag,
      ...Object.entries(reads).map(([field, text]) => `${tag}.${field} reads ${meaning(text)}`),
    ]),
    ...new Set(workflow.edges.map((edge) => `${tagOf(edge.source_node_id)} to ${tagOf(edge.target_node_id)}`)),
    ...inputsOf(workflow).map(({ name, required }) => `input ${inputOf(name)} ${required}`),
  ].sort();
}

it("keeps every node, edge, input and read of both sides, once, through any renames", () => {
  holds(
    Object.keys(EDITS).filter((edit) => edit !== "delete"),
    ({ merged }, sides) => expect(factsOf(merged)).toEqual([...new Set(sides.flatMap(factsOf))].sort()),
  );
});

it("loses nothing that either side typed without showing it, and leaves no edge from nothing", () => {
  holds(Object.keys(EDITS), ({ merged, clashes }, sides) => {
    const text = JSON.stringify(merged);
    const typed = sides.flatMap(({ nodes }) => nodes.flatMap(({ payload_tpl }) => Object.entries(payload_tpl)));
    for (const [field, word] of typed.filter(([, value]) => /^(mine|theirs)/.test(value))) {
      if (!text.includes(`"${word}"`)) expect(clashes).toContainEqual(expect.stringMatching(`payload_tpl.${field}$`));
    }
    const ids = idsOf(merged);
    expect(ids.size).toBe(merged.nodes.length);
    expect(merged.edges.filter((edge) => !ids.has(edge.source_node_id) || !ids.has(edge.target_node_id))).toEqual([]);
  });
});

it("keeps two new nodes that are alike, apart, unless theirs may be mine", () => {
  const added = edited(base, "new", [["add", 0, 0]]);
  const { merged, renamed } = merge(base, added, added);
  expect(renamed).toEqual([["call_4", "call_5"]]);
  expect(new Set(merged.nodes.map(({ position }) => JSON.stringify(position))).size).toBe(5);
  expect(merge(base, added, added, { twinsAreOne: true }).merged).toEqual(added);
});

it("keeps a node that one side deleted and the other changed, with its edges, but not one that was only moved", () => {
  const deleted = edited(base, "a", [["delete", 1, 0]]);
  const changed = edited(base, "b", [["type", 1, 0]]);
  const { merged, kept } = merge(base, deleted, changed);
  expect([kept, factsOf(merged)]).toEqual([["call_2"], factsOf(base)]);
  expect(merge(base, edited(base, "b", [["move", 1, 0]]), deleted)).toMatchObject({ merged: deleted, kept: [] });
});

it("names each clash, and keeps mine there", () => {
  const [mine, theirs] = ["mine", "theirs"].map((side) => edited(base, side, [["type", 0, 0]]));
  expect(merge(base, mine, theirs)).toMatchObject({ merged: mine, clashes: ["call.payload_tpl.a"] });
});
