import type { Definition, DefinitionContent, EdgeInput } from "./definition";
import { describeEdge } from "./edge-ids";
import { canonicalJson, getOwn, isObject, type Json, type JsonObject, listAt } from "./json";
import { quote } from "./suggest";
import { type Place, type Problem, Problems } from "./validation/problems";

const FREE_FIELDS = ["name", "description", "nodes", "edges"];
export const FREE_NODE_FIELDS = ["position"];
export const SLOT_CHOICE = ["sub_def_id", "input_mapping", "output_mapping"];
const FREE_SLOT_FIELDS = [...FREE_NODE_FIELDS, ...SLOT_CHOICE];
const FLAGS = ["locked", "fail_fast", "guarded", "on_error"];

/** A copy in which every node but the slots is locked. */
export function forkOf(parent: DefinitionContent): DefinitionContent {
  const nodes = parent.nodes.map(({ locked: _, ...node }) =>
    node.type === "SUB_WORKFLOW" ? node : { ...node, locked: true },
  );
  return { ...parent, nodes };
}

/** The changes from a fork's stored version that a fork may not make. `next` is normalised, but may be broken. */
export function forkViolations(stored: DefinitionContent, next: JsonObject): Problem[] {
  const problems = new Problems();
  const refuse = (place: Place, change: string): void =>
    problems.error("fork_locked", place, `A fork cannot ${change}.`);

  for (const field of changedFields(stored, next, FREE_FIELDS)) refuse({ path: [field] }, `change ${field}`);

  const nodes = new Map(stored.nodes.map((node) => [node.id, node]));
  for (const [position, node] of listAt(next, "nodes").entries()) {
    const id = getOwn(node, "id");
    const node_id = typeof id === "string" ? id : "";
    const before = nodes.get(node_id);
    if (!before || !isObject(node)) {
      refuse({ node_id, path: ["nodes", position] }, `add the node ${quote(node_id)}`);
      continue;
    }
    nodes.delete(node_id);
    for (const field of changedFields(
      before,
      node,
      before.type === "SUB_WORKFLOW" ? FREE_SLOT_FIELDS : FREE_NODE_FIELDS,
    )) {
      refuse({ node_id, path: ["nodes", position, field] }, `change ${field} of node ${quote(node_id)}`);
    }
  }
  for (const node_id of nodes.keys()) refuse({ node_id, path: ["nodes"] }, `remove the node ${quote(node_id)}`);

  const before = new Set(stored.edges.map(edgeKey));
  const after = new Set(listAt(next, "edges").map(edgeKey));
  for (const [position, edge] of listAt(next, "edges").entries()) {
    if (!before.has(edgeKey(edge))) refuse({ path: ["edges", position] }, `add or change edge ${position + 1}`);
  }
  for (const edge of stored.edges) {
    if (!after.has(edgeKey(edge)))
      refuse({ edge_id: edge.id, path: ["edges"] }, `remove the edge ${quote(describeEdge(edge))}`);
  }
  if (problems.errors.length === 0 && listAt(next, "edges").length !== stored.edges.length) {
    refuse({ path: ["edges"] }, "add or remove a copy of an edge");
  }
  return problems.errors;
}

/** A fork's slot may hold a user's workflow or a system one, and not another fork. */
export function forksInSlots(fork: JsonObject, find: (id: string) => Definition | undefined): Problem[] {
  return listAt(fork, "nodes").flatMap((node, position) => {
    const [node_id, childId] = [getOwn(node, "id"), getOwn(node, "sub_def_id")];
    if (typeof node_id !== "string" || typeof childId !== "string" || find(childId)?.source_type !== "system_fork")
      return [];
    const message = `Slot ${quote(node_id)} uses ${quote(childId)}, which is a fork. Pick a user's workflow or a system one.`;
    return [{ code: "unknown_sub_workflow", message, node_id, path: ["nodes", position, "sub_def_id"] }];
  });
}

/** The fields that count, as comparable text. A flag that is false is the same as none. */
function comparable(object: object, ignored: readonly string[]): Map<string, string> {
  const fields = Object.entries(object).filter(
    ([key, value]) => !ignored.includes(key) && (value || !FLAGS.includes(key)),
  );
  return new Map(fields.map(([key, value]) => [key, canonicalJson(value)]));
}

function changedFields(before: object, after: object, free: readonly string[]): string[] {
  const [old, current] = [comparable(before, free), comparable(after, free)];
  return [...new Set([...old.keys(), ...current.keys()])].filter((key) => old.get(key) !== current.get(key));
}

function edgeKey(edge: Json | EdgeInput): string {
  return canonicalJson(isObject(edge) ? Object.fromEntries(comparable(edge, ["id"])) : edge);
}
