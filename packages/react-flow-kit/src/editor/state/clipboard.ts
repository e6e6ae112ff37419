import {
  type EditableDefinition,
  graphOf,
  identifyEdge,
  isObject,
  readEditable,
  renameNodes,
} from "@fredica/core/model";
import type { XYPosition } from "@xyflow/react";
import { positionsOf } from "../../graph/layout";
import { freeName } from "../../state/free-name";
import { moveNodes, unlocked } from "./edits";

/** The nodes and the edges between them, as the JSON of a workflow's parts. */
export function copyNodes(definition: EditableDefinition, nodeIds: readonly string[]): string {
  const ids = new Set(nodeIds);
  const nodes = definition.nodes.filter(({ id }) => ids.has(id));
  const edges = definition.edges.filter((edge) => ids.has(edge.source_node_id) && ids.has(edge.target_node_id));
  return JSON.stringify({ nodes, edges }, null, 2);
}

/** The nodes in a text: what `copyNodes` gave, a whole workflow or its file, or one node. Undefined if it has none. */
export function readCopied(text: string): EditableDefinition | undefined {
  try {
    const parsed = JSON.parse(text);
    const value = isObject(parsed.definition) ? parsed.definition : parsed;
    const copied = readEditable("nodes" in value || !("type" in value) ? value : { nodes: [value] });
    return graphOf(copied).vertices.length > 0 ? copied : undefined;
  } catch {
    return undefined;
  }
}

/** Adds copies with `corner` as their top left. Ids that are taken change, and the copies still read each other. */
export function pasteNodes(
  definition: EditableDefinition,
  copied: EditableDefinition,
  corner: XYPosition,
): { definition: EditableDefinition; nodeIds: string[] } {
  const positions = [...positionsOf(copied)];
  const least = (axis: "x" | "y"): number => positions.reduce((min, [, at]) => Math.min(min, at[axis]), Infinity);
  const [dx, dy] = [corner.x - least("x"), corner.y - least("y")];
  const moved = moveNodes(copied, new Map(positions.map(([id, { x, y }]) => [id, { x: x + dx, y: y + dy }])));

  const existing = graphOf(definition).byId;
  const ids = [...graphOf(copied).byId.keys()];
  const taken = new Set([...existing.keys(), ...ids]);
  const renames = new Map<string, string>();
  for (const id of ids.filter((id) => existing.has(id))) {
    const name = freeName(id, taken);
    taken.add(name);
    renames.set(id, name);
  }

  const { nodes, edges } = renameNodes(unlocked(moved), renames);
  const edgeIds = new Set(definition.edges.map(({ id }) => id));
  return {
    definition: {
      ...definition,
      nodes: [...definition.nodes, ...nodes],
      edges: [...definition.edges, ...edges.map((edge) => identifyEdge(edge, edgeIds))],
    },
    nodeIds: ids.map((id) => renames.get(id) ?? id),
  };
}
