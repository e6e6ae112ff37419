import { isObject, type Json, type JsonSchema } from "./json";
import { isLonePlaceholder } from "./template";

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
