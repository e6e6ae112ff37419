import { isObject, type Json } from "@fredica/core/model";
import type { RJSFSchema } from "@rjsf/utils";

export type FieldKind = "text" | "number" | "choice" | "object" | "list" | "json";

const KINDS: Record<string, FieldKind> = { string: "text", number: "number", integer: "number", boolean: "choice" };

function typeOf(value: Json): string {
  return Array.isArray(value) ? "array" : typeof value;
}

const branchesOf = (schema: RJSFSchema): RJSFSchema[] | undefined =>
  (schema.anyOf ?? schema.oneOf)?.filter((branch): branch is RJSFSchema => typeof branch === "object");

/** "This or null" is drawn as "this", and a choice between types as the type that the value has, or else the first. */
export function narrowed(schema: RJSFSchema, value: Json | undefined): RJSFSchema {
  const { anyOf: _anyOf, oneOf: _oneOf, ...shared } = schema;
  const all = Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : branchesOf(schema);
  const branches = all?.filter(({ type }) => type !== "null");
  if (!branches || choicesOf(schema)) return schema;
  const types = branches.map(({ type }) => (type === "integer" ? "number" : type));
  if (new Set(types).size < types.length) return schema.properties ? shared : {};
  const held = value == null ? 0 : (types as unknown[]).indexOf(typeOf(value));
  return { ...shared, ...branches[Math.max(held, 0)] };
}

export function choicesOf(schema: RJSFSchema): Json[] | undefined {
  if (schema.enum) return schema.enum as Json[];
  if (schema.const !== undefined) return [schema.const as Json];
  if (schema.type === "boolean") return [true, false];
  const branches = branchesOf(schema);
  return branches?.every((branch) => "const" in branch) ? branches.map((branch) => branch.const as Json) : undefined;
}

export function kindOf(schema: RJSFSchema): FieldKind {
  if (choicesOf(schema)) return "choice";
  const { type, items, properties, additionalProperties: others } = schema;
  // The library has widgets of its own for sets and files, which would not look like the rest.
  if (type === "array") return isObject(items) && !schema.uniqueItems && items.format !== "data-url" ? "list" : "json";
  if (properties || (type === "object" && typeof others === "object" && others.type)) return "object";
  return KINDS[String(type)] ?? "json";
}

/** A value that its control could not show is shown as JSON, so that it is never hidden or lost. */
export function canShow(kind: FieldKind, value: Json | undefined): boolean {
  if (value == null || kind === "json" || kind === "choice") return true;
  return typeOf(value) === { text: "string", number: "number", object: "object", list: "array" }[kind];
}
