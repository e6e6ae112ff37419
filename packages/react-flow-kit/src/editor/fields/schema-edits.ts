import { type InputPort, isObject, type Json, type JsonObject, type JsonSchema } from "@fredica/core/model";
import { patched } from "../../state/patched";

export const SCHEMA_KINDS = ["string", "number", "integer", "boolean", "choice", "object", "array", "any"] as const;
/** "custom" is a schema that the builder cannot show, and leaves as it is. */
export type SchemaKind = (typeof SCHEMA_KINDS)[number] | "custom";

const COMPOUND_KEYWORDS = ["anyOf", "oneOf", "allOf", "$ref", "const", "not", "if", "prefixItems", "schema"];

export function kindOfSchema(schema: Json | undefined): SchemaKind {
  if (schema === undefined || schema === true) return "any";
  if (!isObject(schema) || COMPOUND_KEYWORDS.some((keyword) => keyword in schema)) return "custom";
  if (schema.enum !== undefined) {
    return Array.isArray(schema.enum) && schema.enum.every((choice) => typeof choice === "string")
      ? "choice"
      : "custom";
  }
  const type = schema.type ?? (schema.properties ? "object" : "any");
  return SCHEMA_KINDS.find((kind) => kind === type) ?? "custom";
}

/** A schema of another kind, with the same title and description. A `closed` object allows no other field. */
export function withKind(schema: Json | undefined, kind: SchemaKind, closed: boolean): JsonObject {
  const { title, description } = isObject(schema) ? schema : ({} as JsonObject);
  const shapes: Partial<Record<SchemaKind, JsonObject>> = {
    any: {},
    choice: { type: "string", enum: [] },
    array: { type: "array", items: { type: "string" } },
    object: { type: "object", properties: {}, ...(closed && { additionalProperties: false }) },
  };
  return patched(shapes[kind] ?? { type: kind }, { title, description });
}

/** Keeps the key's place among the others. */
export function renameKey(object: JsonObject, from: string, to: string): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));
}

/** The fields of an object's schema, in order. */
export function propertiesOf(schema: Json | undefined): InputPort[] {
  if (!isObject(schema) || !isObject(schema.properties)) return [];
  const required = Array.isArray(schema.required) ? schema.required : [];
  return Object.entries(schema.properties).map(([name, field]) => ({
    name,
    schema: field as JsonSchema,
    required: required.includes(name),
  }));
}

/** Replaces the fields, and keeps every other keyword. */
export function withProperties(schema: JsonObject, fields: readonly InputPort[]): JsonObject {
  const listed = new Set([...propertiesOf(schema), ...fields].map(({ name }): Json => name));
  const others = Array.isArray(schema.required) ? schema.required.filter((name) => !listed.has(name)) : [];
  const required = [...fields.flatMap(({ name, required: isRequired }) => (isRequired ? name : [])), ...others];
  return patched(schema, {
    properties: Object.fromEntries(fields.map(({ name, schema: field = {} }) => [name, field])),
    required: required.length > 0 ? required : undefined,
  });
}
