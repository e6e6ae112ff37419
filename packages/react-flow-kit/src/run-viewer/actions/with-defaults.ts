import { getOwn, isObject, type Json } from "@fredica/core/model";

/** What a form shows: the value, with its schema's default in each field that was left alone. */
export function withDefaults(schema: Json | undefined, given: Json | undefined): Json | undefined {
  if (!isObject(schema)) return given;
  const value = given === undefined ? schema.default : given;
  if (Array.isArray(value)) return value.map((item) => withDefaults(schema.items, item) as Json);
  if (!isObject(schema.properties) || (value !== undefined && !isObject(value))) return value;
  const filled = Object.entries(schema.properties)
    .map(([name, field]) => [name, withDefaults(field, getOwn(value, name))])
    .filter(([, field]) => field !== undefined);
  return filled.length > 0 ? { ...value, ...Object.fromEntries(filled) } : value;
}
