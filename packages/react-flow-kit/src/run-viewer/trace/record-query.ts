import type { NodeRecord, NodeTrace } from "@fredica/core/model";
import type { UseQueryOptions } from "@tanstack/react-query";
import type { KitClient } from "../../provider/client";

/** A node's payload and result. They may be large, so they are dropped soon after they leave the screen. */
export function recordQuery(client: KitClient, runId: string, node: NodeTrace): UseQueryOptions<NodeRecord> {
  return {
    queryKey: ["runs", runId, "node", node.path, node.revision],
    queryFn: () => client.runs.node(runId, node.path),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 10_000,
  };
}
