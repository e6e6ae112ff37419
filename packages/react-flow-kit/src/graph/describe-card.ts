import type { EditableNode, WorkflowEdge } from "@fredica/core/model";
import { viewOf } from "../kinds/kind-views";
import type { Card, CardPort } from "./card";

/** The card of a workflow's node. With `edges`, it has the ports and the error handle that they need. */
export function describeCard(node: EditableNode, edges: readonly WorkflowEdge[] = []): Card {
  const leaving = edges.filter((edge) => edge.source_node_id === node.id);
  const arriving = edges.filter((edge) => edge.target_node_id === node.id);
  const ports = (names: (string | undefined)[]): CardPort[] =>
    [...new Set(names)].flatMap((name) => (name === undefined ? [] : { name }));
  const view = viewOf(node.type);
  return {
    node,
    kind: node.type,
    title: node.label || node.id,
    subtitle: view?.code?.(node),
    stacked: node.for_each !== undefined,
    tone: view?.cardTone,
    inputs: ports(arriving.map((edge) => edge.target_handle)),
    outputs: ports(leaving.map((edge) => (edge.on_error ? undefined : edge.source_handle))),
    errorHandle: leaving.some((edge) => edge.on_error),
  };
}
