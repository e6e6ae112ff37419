import type { Json, JsonObject, TaskType } from "@fredica/core";
import { definitionSchema, isObject } from "@fredica/core/internal";
import * as z from "zod";

/** Where a field means more in a file than it does to the engine. */
const NOTES: Record<string, string> = {
  guarded: "Refuse a start that says neither --dry-run nor --execute",
  sub_def_id: "A file's path from this one, the id or name of a file beside it, or a saved workflow's id",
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
  const task_type = { description: properties.task_type?.description as string, anyOf: [...known, { type: "string" }] };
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
