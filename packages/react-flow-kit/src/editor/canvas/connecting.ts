import { type ConnectionRefusal, type EdgeInput, refuseConnection } from "@fredica/core/model";
import { handleIds } from "../../graph/card";
import { patched } from "../../state/patched";
import type { Editor } from "../editor-context";
import type { useTexts } from "../messages";
import { withBranchKey } from "../state/edits";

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

export function explain(refusal: ConnectionRefusal, texts: ReturnType<typeof useTexts>): string {
  switch (refusal.code) {
    case "cycle":
      return texts.refusals.cycle(
        refusal.path.length > 8 ? refusal.path.toSpliced(4, refusal.path.length - 7, "…") : refusal.path,
      );
    case "port_type_mismatch":
      return texts.refusals.port_type_mismatch(refusal.given, refusal.wanted, refusal.message);
    default:
      return texts.refusals[refusal.code];
  }
}
