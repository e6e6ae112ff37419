import type { WorkflowEdge } from "@fredica/core/model";
import type { Edge } from "@xyflow/react";
import { handleIds } from "./card";

export type EdgeTone = "branch" | "error" | "data" | "taken" | "dead" | "active" | "added" | "removed" | "invalid";

export type LabelledEdge = Edge<
  {
    label?: string;
    tone?: EdgeTone;
    /** With no label of its own, it says "on error". */
    onError?: boolean;
    /** Edges between the same two handles bend apart by this many steps. */
    lane?: number;
  },
  "labelled"
>;

interface WorkflowEdgeOptions {
  /** Put before each id, for the nodes inside a slot. */
  prefix?: string;
  /** Whether the cards have port rows and error handles for the edges to join. */
  ports?: boolean;
}

/** A workflow's edges in order, with their branch keys and ports for labels. */
export function workflowEdges(edges: readonly WorkflowEdge[], options: WorkflowEdgeOptions = {}): LabelledEdge[] {
  const { prefix = "", ports = false } = options;
  const bundles = new Map<string, LabelledEdge[]>();
  const drawn = edges.map((edge) => {
    const { source_handle: from, target_handle: to, on_error: onError, condition_key: key } = edge;
    const carries = from !== undefined && to !== undefined;
    const sourceHandle = onError ? handleIds.error : from === undefined ? handleIds.out : handleIds.port(from);
    const result: LabelledEdge = {
      id: prefix + edge.id,
      type: "labelled",
      source: prefix + edge.source_node_id,
      target: prefix + edge.target_node_id,
      sourceHandle: ports ? sourceHandle : handleIds.out,
      targetHandle: ports && to !== undefined ? handleIds.port(to) : handleIds.in,
      data: {
        label: key ?? (carries && !ports && !onError ? `${from} → ${to}` : undefined),
        tone: toneOf(edge),
        onError,
      },
    };
    const ends = JSON.stringify([result.source, result.sourceHandle, result.target, result.targetHandle]);
    const bundle = bundles.get(ends) ?? [];
    bundle.push(result);
    bundles.set(ends, bundle);
    return result;
  });
  for (const bundle of bundles.values()) {
    for (const [place, edge] of bundle.entries()) edge.data = { ...edge.data, lane: place - (bundle.length - 1) / 2 };
  }
  return drawn;
}

function toneOf(edge: WorkflowEdge): EdgeTone | undefined {
  if (edge.on_error) return "error";
  if (edge.condition_key !== undefined) return "branch";
  return edge.source_handle === undefined ? undefined : "data";
}
