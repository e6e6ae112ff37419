import {
  type EdgeInput,
  type EditableDefinition,
  type EditableNode,
  graphOf,
  identifyEdge,
  kindOf,
  nextBranchKey,
  reidentifyEdge,
  type WorkflowEdge,
} from "@fredica/core/model";
import type { XYPosition } from "@xyflow/react";
import { patched } from "../../state/patched";

export interface Selection {
  readonly nodes: readonly string[];
  readonly edges: readonly string[];
}

export function findNode(definition: EditableDefinition, id: string | undefined): EditableNode | undefined {
  return id === undefined ? undefined : graphOf(definition).byId.get(id)?.node;
}

export function slotsOf(definition: EditableDefinition): EditableNode[] {
  return graphOf(definition).vertices.flatMap(({ node }) => (node.type === "SUB_WORKFLOW" ? node : []));
}

export function updateNode(
  definition: EditableDefinition,
  id: string,
  patch: { [Field in keyof EditableNode]?: unknown },
): EditableDefinition {
  const position = graphOf(definition).byId.get(id)?.position;
  if (position === undefined) return definition;
  const nodes = definition.nodes.with(position, patched(definition.nodes[position] as EditableNode, patch));
  return { ...definition, nodes };
}

export function moveNodes(
  definition: EditableDefinition,
  positions: ReadonlyMap<string, XYPosition>,
): EditableDefinition {
  const nodes = definition.nodes.map((node) => {
    const to = positions.get(node.id);
    if (!to || (to.x === node.position?.x && to.y === node.position.y)) return node;
    return { ...node, position: { x: Math.round(to.x), y: Math.round(to.y) } };
  });
  return nodes.some((node, index) => node !== definition.nodes[index]) ? { ...definition, nodes } : definition;
}

function edgeIds({ edges }: EditableDefinition): Set<string> {
  return new Set(edges.map(({ id }) => id));
}

/** An edge that leaves a condition gets its next free key. */
export function withBranchKey(definition: EditableDefinition, edge: EdgeInput): EdgeInput {
  const source = findNode(definition, edge.source_node_id);
  if (!source || !kindOf(source).choosesEdges || edge.on_error || edge.condition_key !== undefined) return edge;
  return { ...edge, condition_key: nextBranchKey(source, definition.edges) };
}

export function addEdge(definition: EditableDefinition, edge: EdgeInput): EditableDefinition {
  const added = identifyEdge(withBranchKey(definition, edge), edgeIds(definition));
  return { ...definition, edges: [...definition.edges, added] };
}

export function updateEdge(definition: EditableDefinition, id: string, patch: Partial<EdgeInput>): EditableDefinition {
  const position = definition.edges.findIndex((edge) => edge.id === id);
  const before = definition.edges[position];
  if (!before) return definition;
  const after = reidentifyEdge(before, patched(before, patch), edgeIds(definition));
  return { ...definition, edges: definition.edges.with(position, after) };
}

/**
 * Leads an edge through a node. The first half keeps the edge's key, or its being an error edge. One that fills a port
 * stays as well, since the new node does not have its value to pass on.
 */
export function splitEdge(definition: EditableDefinition, edge: WorkflowEdge, nodeId: string): EditableDefinition {
  const { source_node_id, condition_key, on_error } = edge;
  const first =
    edge.target_handle === undefined
      ? updateEdge(definition, edge.id, { target_node_id: nodeId })
      : addEdge(
          definition,
          patched<EdgeInput>({ source_node_id, target_node_id: nodeId }, { condition_key, on_error }),
        );
  return addEdge(first, { source_node_id: nodeId, target_node_id: edge.target_node_id });
}

/** Removes nodes with their edges. Locked nodes stay. */
export function remove(definition: EditableDefinition, selection: Selection): EditableDefinition {
  const vertices = selection.nodes
    .flatMap((id) => graphOf(definition).byId.get(id) ?? [])
    .filter(({ node }) => !node.locked);
  const [positions, ids] = [
    new Set(vertices.map(({ position }) => position)),
    new Set(vertices.map(({ node }) => node.id)),
  ];
  const chosen = new Set(selection.edges);
  const edges = definition.edges.filter(
    (edge) => !chosen.has(edge.id) && !ids.has(edge.source_node_id) && !ids.has(edge.target_node_id),
  );
  if (positions.size === 0 && edges.length === definition.edges.length) return definition;
  return { ...definition, nodes: definition.nodes.filter((_, position) => !positions.has(position)), edges };
}

/** For a copy that belongs to its user. */
export function unlocked(definition: EditableDefinition): EditableDefinition {
  return { ...definition, nodes: definition.nodes.map((node) => patched(node, { locked: undefined })) };
}
