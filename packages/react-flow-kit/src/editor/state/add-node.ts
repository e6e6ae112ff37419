import { type EdgeInput, type EditableDefinition, type EditableNode, graphOf } from "@fredica/core/model";
import type { XYPosition } from "@xyflow/react";
import { freeName } from "../../state/free-name";
import { addEdge, findNode, splitEdge } from "./edits";
import { COLUMN, freeSpot, openColumn } from "./placement";

/** Where a new node goes, and what it is joined to. */
export interface Insertion {
  /** The top left of its card. Without one, it goes beside what it is joined to. */
  at?: XYPosition;
  /** An edge that has one end, and gets the new node for its other. */
  loose?: Partial<EdgeInput>;
  /** The id of an edge to lead through it. */
  through?: string;
}

/** Adds a node, under a free id that is made from its own. `fallback` is its place when nothing else gives one. */
export function addNode(
  definition: EditableDefinition,
  node: EditableNode,
  { at, loose, through }: Insertion,
  fallback: XYPosition,
): { definition: EditableDefinition; id: string } {
  const id = freeName(node.id, graphOf(definition).byId);
  const split = definition.edges.find((edge) => edge.id === through);
  const source = findNode(definition, (split ?? loose)?.source_node_id)?.position;
  const target = findNode(definition, (split ?? loose)?.target_node_id)?.position;
  const beside = source ? { x: source.x + COLUMN, y: (target ?? source).y } : fallback;
  const needsRoom = source && target && target.x - source.x < 2 * COLUMN;

  const roomy = needsRoom ? openColumn(definition, beside.x) : definition;
  const position = freeSpot(roomy, (!needsRoom && at) || beside);
  const added = { ...roomy, nodes: [...roomy.nodes, { ...node, id, position }] };
  if (split) return { id, definition: splitEdge(added, split, id) };
  return { id, definition: loose ? addEdge(added, { source_node_id: id, target_node_id: id, ...loose }) : added };
}
