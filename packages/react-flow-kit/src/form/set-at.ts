import type { Json, JsonPath } from "@fredica/core/model";

/** A copy with one place changed. `undefined` removes a field, and an object that this leaves empty goes with it. */
export function setAt(root: Json | undefined, path: JsonPath, value: Json | undefined, depth = 0): Json | undefined {
  const key = path[depth];
  if (key === undefined) return value;
  if (typeof key === "number") {
    const items = Array.isArray(root) ? [...root] : [];
    items[key] = setAt(items[key], path, value, depth + 1) ?? null;
    return items;
  }
  const fields = new Map(Object.entries(typeof root === "object" && !Array.isArray(root) ? (root ?? {}) : {}));
  const field = setAt(fields.get(key), path, value, depth + 1);
  if (field === undefined) fields.delete(key);
  else fields.set(key, field);
  return fields.size === 0 && typeof path[depth - 1] === "string" ? undefined : Object.fromEntries(fields);
}
