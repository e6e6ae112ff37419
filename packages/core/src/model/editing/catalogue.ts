import { Graph } from "../graph";
import type { JsonSchema } from "../json";
import { kindOf } from "../nodes/index";
import type { TaskType } from "../task-type";
import type { FindSubWorkflow } from "../validation/slots";
import { type EditableDefinition, type EditableNode, soundEdge, soundNode } from "./editable";

/** What an editor knows of the world around a workflow. */
export interface Catalogue {
  readonly taskTypes: ReadonlyMap<string, TaskType>;
  readonly findSubWorkflow: FindSubWorkflow;
}

const graphs = new WeakMap<EditableDefinition, Graph>();

/** The sound part of a definition, joined up. A definition must not be changed once it has been here. */
export function graphOf(definition: EditableDefinition): Graph {
  const graph = graphs.get(definition) ?? new Graph(definition.nodes.map(soundNode), definition.edges.map(soundEdge));
  graphs.set(definition, graph);
  return graph;
}

/** What is known of a node's result before it runs. */
export function resultSchema(node: EditableNode, catalogue: Catalogue): JsonSchema {
  const once = kindOf(node).result(node, catalogue) ?? {};
  return node.for_each === undefined ? once : { type: "array", items: once };
}
