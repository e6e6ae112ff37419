import type { Json, JsonObject, TaskType } from "@fredica/core";
import { definitionSchema, isObject } from "@fredica/core/internal";
import * as z from "zod";

const NOTES: Record<string, string> = {
  id: "What slots, schedules and edges call it",
  input_schema: "A JSON Schema for the run's inputs, read as %inputs.name%",
  output: "A template for the run's result",
  fail_fast: "Cancel the other nodes as soon as one fails",
  guarded: "Refuse a start that says neither --dry-run nor --execute",
  join: "Run when any incoming edge is taken, or only when all are",
  task_type: "The executor that runs it",
  payload_tpl: "A JSON template, with placeholders such as %inputs.name% and %context.node.field%",
  max_retries: "More attempts after a failure. Default 0",
  retry_delay_ms: "The first wait between attempts, which then doubles. Default 1000",
  timeout_ms: "How long one attempt, or an approval, may take",
  resources: "Names of which it holds a share while it runs, such as gpu",
  for_each: "A template that gives an array. The node runs once for each %item%",
  max_parallel: "Items at once",
  condition_expr: "A JavaScript expression over ctx, inputs and material, which picks edges by their condition_key",
  sub_def_id: "A file's path from this one, the id or name of a file beside it, or a saved workflow's id",
  input_mapping: "A template for the sub-workflow's inputs",
  output_mapping: "A template for the slot's result, over %sub.node.field%",
  signal_schema: "A JSON Schema for the answer",
  delay_ms: "Makes it a timer, in place of an approval",
  condition_key: "The result of the CONDITION for which this edge is taken, or default",
  on_error: "Taken only when the source fails",
};

/** YAML reads these as numbers and booleans, and the engine makes text of them again. */
const SCALAR_FIELDS = ["id", "label", "source_node_id", "target_node_id", "condition_key", "condition_expr"];
const TEMPLATE = { type: "string", pattern: "%" };

/** The JSON Schema of workflow files: the engine's own, with these task types' payloads for editors to complete. */
export function workflowFileSchema(taskTypes: readonly TaskType[]): JsonObject {
  const schema = z.toJSONSchema(definitionSchema, {
    target: "draft-7",
    io: "input",
    unrepresentable: "any",
    override({ jsonSchema, path }) {
      const { properties } = jsonSchema as { properties?: Record<string, JsonObject> };
      if (!properties) return;
      for (const [name, field] of Object.entries(properties)) {
        const type = path.length > 0 && SCALAR_FIELDS.includes(name) && { type: ["string", "number", "boolean"] };
        properties[name] = { ...field, ...type, ...(NOTES[name] && { description: NOTES[name] }) };
      }
      const kind = properties.type?.const;
      if (typeof kind === "string") properties.type = { enum: [kind, kind.toLowerCase()] };
      if (kind === "TASK") Object.assign(jsonSchema, taskParts(properties, taskTypes));
    },
  }) as JsonObject;
  const properties = { $schema: { type: "string" }, ...(schema.properties as JsonObject) };
  return { ...schema, title: "Fredica workflow", properties };
}

/** Other task types stay valid, as a worker may have them. */
function taskParts(properties: Record<string, JsonObject>, taskTypes: readonly TaskType[]): JsonObject {
  const known = taskTypes.map(({ type, description }) => ({ const: type, ...(description && { description }) }));
  const task_type = { description: NOTES.task_type as string, anyOf: [...known, { type: "string" }] };
  const allOf = taskTypes.flatMap(({ type, input_schema }) => {
    if (!input_schema) return [];
    const payload = { properties: { payload_tpl: asTemplate(input_schema) } };
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    return { if: { properties: { task_type: { const: type } }, required: ["task_type"] }, then: payload };
  });
  return { properties: { ...properties, task_type }, ...(allOf.length > 0 && { allOf }) };
}

/** Only the fields' names, notes and simple types: any value may be a placeholder, and an edge may supply any field. */
function asTemplate(payloadSchema: JsonObject): JsonObject {
  const fields = Object.entries(isObject(payloadSchema.properties) ? payloadSchema.properties : {});
  const loosened = fields.map(([name, field]): [string, Json] => {
    const { description, default: fallback, enum: choices, type } = isObject(field) ? field : ({} as JsonObject);
    const literal = choices ? { enum: choices } : type && { type };
    const notes = { ...(description && { description }), ...(fallback !== undefined && { default: fallback }) };
    return [name, { ...notes, ...(literal && { anyOf: [literal, { type: "null" }, TEMPLATE] }) } as JsonObject];
  });
  return { properties: Object.fromEntries(loosened) };
}
