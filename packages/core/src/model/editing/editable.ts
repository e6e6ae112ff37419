import type { DefinitionContent, EdgeInput, WorkflowEdge } from "../definition";
import { describeEdge, EdgeIds } from "../edge-ids";
import { forkOf, forkViolations } from "../fork";
import { isObject, type Json, type JsonObject } from "../json";
import { DEFAULT_LIMITS } from "../limits";
import type { DraftNode } from "../nodes/index";
import { checkEdge, checkNode } from "../validation/fields";
import { Problems } from "../validation/problems";
import { invalidDefinition, readDefinition } from "../validation/validate";

/** A node while it is being edited. Any field may be missing or wrong: read it through `soundNode`. */
export type EditableNode = DraftNode;

/** A workflow while it is being edited. It keeps every field that it came with, known or not. */
export type EditableDefinition = Omit<DefinitionContent, "nodes"> & { nodes: EditableNode[] };

/** A copy in the stored form, less its id. Throws `invalid_definition` only if there is no graph to draw. */
export function readEditable(input: unknown): EditableDefinition {
  const { id: _, ...content } = readDefinition(input, DEFAULT_LIMITS);
  for (const field of ["nodes", "edges"]) {
    const list = content[field];
    if (Array.isArray(list) && list.every(isObject)) continue;
    throw invalidDefinition([{ code: "invalid_field", message: `${field} must be a list of objects.`, path: [field] }]);
  }
  return content as unknown as EditableDefinition;
}

const soundNodes = new WeakMap<EditableNode, EditableNode | undefined>();
const soundEdges = new WeakMap<WorkflowEdge, WorkflowEdge | undefined>();

/** The node less its broken fields, as validation sees it. Undefined if it has no id. */
export function soundNode(node: EditableNode): EditableNode | undefined {
  if (!soundNodes.has(node)) {
    let sound = checkNode(node, 0, new Problems());
    // Of an unknown type, it still has a place and a label.
    if (sound && !sound.type) {
      sound = { ...checkNode({ ...node, type: "MERGE" }, 0, new Problems()), ...sound, type: undefined } as DraftNode;
    }
    soundNodes.set(node, sound);
  }
  return soundNodes.get(node);
}

/** The edge less its broken fields. Undefined if it lacks an end. */
export function soundEdge(edge: WorkflowEdge): WorkflowEdge | undefined {
  if (!soundEdges.has(edge)) soundEdges.set(edge, checkEdge(edge as Json, 0, new Problems()));
  return soundEdges.get(edge);
}

/** Gives an edge the id that the engine would derive, and adds it to `taken`. */
export function identifyEdge(edge: EdgeInput, taken: Set<string>): WorkflowEdge {
  return { ...edge, id: new EdgeIds(taken).derive(edge) };
}

export function hasDerivedId(edge: WorkflowEdge): boolean {
  return String(edge.id).replace(/#\d+$/, "") === describeEdge(edge);
}

/** Follows a change to an edge. An id that was derived is derived again, and one that was chosen stays. */
export function reidentifyEdge(before: WorkflowEdge, after: WorkflowEdge, taken: Set<string>): WorkflowEdge {
  if (!hasDerivedId(before)) return after;
  taken.delete(before.id);
  return identifyEdge(after, taken);
}

/** Whether the engine lets a fork change this field of a node, or of the workflow itself. */
export function forkMayChange(field: string, node?: EditableNode): boolean {
  const stored = { name: "-", nodes: node ? [node] : [], edges: [] };
  const change = { [field]: { changed: true } };
  const next = node ? { ...stored, nodes: [{ ...node, ...change }] } : { ...stored, ...change };
  return forkViolations(stored as DefinitionContent, next as object as JsonObject).length === 0;
}

/** Whether the locked part of a fork is no longer its parent's, so that `upgradeFork` would change it. */
export function isBehindParent(fork: DefinitionContent, parent: DefinitionContent): boolean {
  const backbone = forkOf(readEditable(parent) as DefinitionContent);
  return forkViolations(backbone, readEditable(fork) as object as JsonObject).length > 0;
}
