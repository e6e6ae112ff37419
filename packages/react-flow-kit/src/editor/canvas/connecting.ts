import { type ConnectionRefusal, type EdgeInput, refuseConnection } from "@fredica/core/model";
import { handleIds } from "../../graph/card";
import { patched } from "../../state/patched";
import type { Editor } from "../editor-context";
import { useTexts } from "../messages";
import { withBranchKey } from "../state/edits";
import { useNodeTitle } from "../use-node-title";

export interface EdgeEnd {
  nodeId: string;
  /** A handle's id. Without one, the node's main handle. */
  id?: string | null;
}

/** The fields of an edge that one of its ends decides. */
export function fieldsOfEnd(side: "source" | "target", { nodeId, id }: EdgeEnd): Partial<EdgeInput> {
  const port = handleIds.portName(id);
  if (side === "target") return patched<Partial<EdgeInput>>({ target_node_id: nodeId }, { target_handle: port });
  return patched<Partial<EdgeInput>>(
    { source_node_id: nodeId },
    { source_handle: port, on_error: id === handleIds.error || undefined },
  );
}

export function edgeBetween(source: EdgeEnd, target: EdgeEnd): EdgeInput {
  return withErrorPort({ ...fieldsOfEnd("source", source), ...fieldsOfEnd("target", target) } as EdgeInput);
}

/** All that an error edge can carry is the error. */
export function withErrorPort(edge: EdgeInput): EdgeInput {
  return edge.on_error && edge.target_handle !== undefined ? { ...edge, source_handle: "error" } : edge;
}

export function refusalOf({ store, catalogue }: Editor, edge: EdgeInput): ConnectionRefusal | undefined {
  return refuseConnection(store.definition, withBranchKey(store.definition, edge), catalogue);
}

/** Gives a function that says why a connection is refused. */
export function useRefusalText(): (refusal: ConnectionRefusal) => string {
  const { refusals } = useTexts();
  const titleOf = useNodeTitle();
  return (refusal) => {
    switch (refusal.code) {
      case "cycle": {
        const path = refusal.path.map(titleOf);
        return refusals.cycle(path.length > 8 ? path.toSpliced(4, path.length - 7, "…") : path);
      }
      case "port_type_mismatch":
        return refusals.port_type_mismatch(refusal.given, refusal.wanted, refusal.message);
      default:
        return refusals[refusal.code];
    }
  };
}
