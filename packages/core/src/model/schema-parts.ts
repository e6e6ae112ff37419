import { getOwn, isObject, type Json, type JsonObject } from "./json";

/**
 * A JSON Schema, and each that it leads to by a `$ref` within `root` or under one of `keywords`, nearest first.
 * With the default keywords, a value fits the schema only if it fits them all.
 */
export function schemaParts(
  schema: Json | undefined,
  root: Json | undefined,
  keywords: readonly string[] = ["allOf"],
): JsonObject[] {
  const parts = new Set(isObject(schema) ? [schema] : []);
  for (const part of parts) {
    const inner = [targetOf(part.$ref, root), ...keywords.flatMap((keyword) => part[keyword])];
    for (const next of inner) if (isObject(next)) parts.add(next);
  }
  return [...parts];
}

/** What a `$ref` names, if that is within `root`. */
export function targetOf(reference: Json | undefined, root: Json | undefined): Json | undefined {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return undefined;
  try {
    const keys = reference.split("/").slice(1).map(decodeURIComponent);
    return keys.reduce((outer, key) => getOwn(outer, key.replaceAll("~1", "/").replaceAll("~0", "~")), root);
  } catch {
    return undefined;
  }
}
