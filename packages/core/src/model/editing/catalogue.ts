import { Graph } from "../graph";
import { getOwn, isObject, type Json, type JsonSchema } from "../json";
import type { TaskType } from "../task-type";
import { isLonePlaceholder } from "../template";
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
  const once = singleResultSchema(node, catalogue) ?? {};
  return node.for_each === undefined ? once : { type: "array", items: once };
}

function singleResultSchema(node: EditableNode, catalogue: Catalogue): JsonSchema | undefined {
  switch (node.type) {
    case "TASK": {
      if (!node.outputs) {
        const { output_schema, output_hint } = catalogue.taskTypes.get(node.task_type ?? "") ?? {};
        const hinted = output_hint && (getOwn(node.payload_tpl, output_hint.field) ?? output_hint.otherwise);
        return output_schema ?? (isObject(hinted) ? hinted : undefined);
      }
      return {
        type: "object",
        properties: Object.fromEntries(node.outputs.map((port) => [port.name, port.schema ?? {}])),
      };
    }
    case "CONDITION":
      return { type: "object", properties: { keys: { type: "array", items: { type: "string" } } } };
    case "SUB_WORKFLOW":
      return shapeOf(node.output_mapping ?? catalogue.findSubWorkflow(node.sub_def_id ?? "")?.output ?? {});
    case "WAIT":
      return node.signal_schema;
    default:
      return shapeOf(node.payload_tpl ?? {});
  }
}

/** A schema that a value, or whatever a template renders as, fits. */
export function shapeOf(value: Json | undefined): JsonSchema {
  if (value === undefined || value === null || isLonePlaceholder(value)) return {};
  if (Array.isArray(value)) return { type: "array", items: shapeOf(value[0]) };
  if (!isObject(value)) return { type: typeof value };
  return {
    type: "object",
    properties: Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shapeOf(part)])),
  };
}
