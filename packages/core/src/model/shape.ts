import { isObject, type Json, type JsonSchema } from "./json";
import { isLonePlaceholder } from "./template";

/** A schema that a value, or whatever a template renders as, fits. */
export function shapeOf(value: Json | undefined, ofPlaceholder?: (text: string) => JsonSchema): JsonSchema {
  if (value === undefined || value === null) return {};
  if (isLonePlaceholder(value)) return ofPlaceholder?.(value as string) ?? {};
  if (Array.isArray(value)) return { type: "array", items: shapeOf(value[0], ofPlaceholder) };
  if (!isObject(value)) return { type: typeof value };
  return {
    type: "object",
    properties: Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shapeOf(part, ofPlaceholder)])),
  };
}
