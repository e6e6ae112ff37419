import { parseExpressionAt, type AnyNode as Syntax } from "acorn";
import type { EdgeInput, WorkflowEdge } from "../definition";
import { describeEdge } from "../edge-ids";
import { closure, Graph, type Vertex } from "../graph";
import { portsOf } from "../nodes/index";
import type { InputPort } from "../ports";
import { portsOfSchema } from "../ports";
import { PortCheck } from "../validation/ports";
import { Problems } from "../validation/problems";
import { finishNow } from "../work";
import { type Catalogue, graphOf, resultSchema } from "./catalogue";
import { type EditableDefinition, type EditableNode, soundNode } from "./editable";
import { typeNames } from "./scope";

export type ConnectionRefusal =
  | { code: "cycle"; path: string[] }
  /** `port_needed`: it has a port at only one end. */
  | { code: "duplicate_edge" | "port_needed" | "unknown_node" | "unknown_port" }
  /** The two ports' types, which are the same if the mismatch lies deeper. `message` says where. */
  | { code: "port_type_mismatch"; given: string; wanted: string; message: string };

/** The fields of a node that an edge can fill, or carry away. */
export function nodePorts(node: EditableNode, side: "inputs" | "outputs", catalogue: Catalogue): InputPort[] {
  const ports = side === "outputs" ? portsOfSchema(resultSchema(node, catalogue)) : portsOf(node, side, catalogue);
  return [...ports.byName.values()];
}

/** Why an edge cannot be added, by the engine's own rules, or undefined if it can. */
export function refuseConnection(
  definition: EditableDefinition,
  edge: EdgeInput,
  catalogue: Catalogue,
): ConnectionRefusal | undefined {
  const graph = graphOf(definition);
  const [source, target] = [graph.byId.get(edge.source_node_id), graph.byId.get(edge.target_node_id)];
  if (!source || !target) return { code: "unknown_node" };
  if (closure(target, "downstream").has(source))
    return { code: "cycle", path: [source.node.id, ...route(target, source)] };
  if ((edge.source_handle === undefined) !== (edge.target_handle === undefined)) return { code: "port_needed" };
  if (source.outgoing.some((link) => describeEdge(link.edge) === describeEdge(edge))) return { code: "duplicate_edge" };

  const problems = new Problems();
  const pair = new Graph([source.node, target.node], [{ ...edge, id: describeEdge(edge) }]);
  finishNow(new PortCheck(undefined, catalogue, problems).run(pair));
  const fault = problems.errors.find(({ edge_id }) => edge_id !== undefined);
  if (fault?.code !== "port_type_mismatch") return fault && { code: "unknown_port" };
  const typeAt = ({ node }: Vertex, side: "inputs" | "outputs", name: string | undefined): string =>
    typeNames(nodePorts(node, side, catalogue).find((port) => port.name === name)?.schema).join(" | ");
  const given = edge.on_error ? "object" : typeAt(source, "outputs", edge.source_handle);
  return { code: fault.code, given, wanted: typeAt(target, "inputs", edge.target_handle), message: fault.message };
}

/** The ids along a shortest way from one node to another that is downstream of it. */
function route(from: Vertex, to: Vertex): string[] {
  const cameFrom = new Map<Vertex, Vertex | undefined>([[from, undefined]]);
  for (const vertex of cameFrom.keys()) {
    for (const { target } of vertex.outgoing) if (!cameFrom.has(target)) cameFrom.set(target, vertex);
  }
  const ids: string[] = [];
  for (let vertex: Vertex | undefined = to; vertex; vertex = cameFrom.get(vertex)) ids.push(vertex.node.id);
  return ids.reverse();
}

/** The keys that a condition's edges can have, likeliest first: the strings that it gives, or true and false. */
export function branchKeys(node: EditableNode): string[] {
  let keys: string[] = [];
  try {
    keys = givenStrings(parseExpressionAt(soundNode(node)?.condition_expr ?? "", 0, { ecmaVersion: 2022 }));
  } catch {
    // A condition that is still being typed most often ends up as a yes or no.
  }
  return [...new Set([...(keys.length > 0 ? keys : ["true", "false"]), "default"])];
}

/** The first of a condition's keys that has no edge yet. */
export function nextBranchKey(node: EditableNode, edges: readonly WorkflowEdge[]): string {
  const used = new Set(edges.filter((edge) => edge.source_node_id === node.id).map((edge) => edge.condition_key));
  return branchKeys(node).find((key) => !used.has(key)) ?? "default";
}

function givenStrings(node: Syntax | null): string[] {
  switch (node?.type) {
    case "Literal":
      return typeof node.value === "string" ? [node.value] : [];
    case "ConditionalExpression":
      return [node.consequent, node.alternate].flatMap(givenStrings);
    case "LogicalExpression":
      return [node.left, node.right].flatMap(givenStrings);
    case "ArrayExpression":
      return node.elements.flatMap(givenStrings);
    default:
      return [];
  }
}
