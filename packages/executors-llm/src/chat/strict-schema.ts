import type { Json, JsonObject } from "@fredica/core";
import { isObject } from "@fredica/core/internal";

// OpenAI refuses a strict schema that is deeper than this, or that has a keyword outside its subset.
const MAX_DEPTH = 10;
const PLAIN_KEYWORDS = new Set([
  "type",
  "title",
  "description",
  "enum",
  "const",
  "required",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minItems",
  "maxItems",
]);

/**
 * The schema as OpenAI's strict mode takes it, or undefined if it cannot be one without changing what it asks for.
 * Objects are closed, which only narrows the answers: each one that fits the result also fits the original.
 */
export function strictSchema(schema: Json | undefined, depth = 0): JsonObject | undefined {
  if (!isObject(schema) || depth > MAX_DEPTH) return undefined;
  if ("$ref" in schema) return depth > 0 && Object.keys(schema).length === 1 ? schema : undefined;
  const types = [schema.type].flat();
  if (!["type", "enum", "anyOf"].some((keyword) => keyword in schema)) return undefined;
  if (types.includes("array") && !("items" in schema)) return undefined;
  if (types.includes("object") && !requiresEveryProperty(schema)) return undefined;

  const strict: JsonObject = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (keyword === "$schema") continue;
    const converted = convert(keyword, value, depth);
    if (converted === undefined) return undefined;
    strict[keyword] = converted;
  }
  return types.includes("object") ? { ...strict, additionalProperties: false } : strict;
}

function convert(keyword: string, value: Json, depth: number): Json | undefined {
  switch (keyword) {
    case "additionalProperties":
      return value === false ? value : undefined;
    case "items":
      return strictSchema(value, depth + 1);
    case "anyOf":
      return depth > 0 && Array.isArray(value) ? convertAll(value, depth) : undefined;
    case "properties":
    case "$defs": {
      const members = isObject(value) ? convertAll(Object.values(value), depth) : undefined;
      return members && Object.fromEntries(Object.keys(value ?? {}).map((name, at) => [name, members[at] ?? null]));
    }
    default:
      return PLAIN_KEYWORDS.has(keyword) ? value : undefined;
  }
}

function convertAll(schemas: Json[], depth: number): JsonObject[] | undefined {
  const converted = schemas.map((schema) => strictSchema(schema, depth + 1));
  return converted.every(isObject) ? converted : undefined;
}

function requiresEveryProperty({ properties, required, anyOf }: JsonObject): boolean {
  if (!isObject(properties) || !Array.isArray(required) || anyOf) return false;
  const names = Object.keys(properties);
  const demanded = new Set(required);
  return names.length > 0 && names.length === demanded.size && names.every((name) => demanded.has(name));
}
