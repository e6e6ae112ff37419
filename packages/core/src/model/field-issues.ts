import * as z from "zod";
import { formatPath, isObject, type JsonPath, listAt } from "./json";
import { didYouMean, quote } from "./suggest";

export interface FieldIssue {
  code: "invalid_field" | "unknown_field";
  path: JsonPath;
  message: string;
}

const KINDS: Record<string, string> = {
  string: "a string",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "an array",
  object: "an object",
  record: "an object",
};

/** To compile a schema, zod first tries `eval`, which a page with a strict Content Security Policy reports. */
const IN_A_PAGE = "document" in globalThis ? { jitless: true } : undefined;

/** Of one list's items, or one object's unknown fields. To word a million would take gigabytes. */
export const MOST_FAULTS = 100;

const compiled = new WeakMap<z.ZodType, z.ZodType>();

/**
 * Spends some milliseconds to make `fieldIssues` several times quicker with a schema. Only the engine calls it, so that
 * a page's bundle can leave out zod's compiler.
 */
export function precompile(schema: z.ZodType): void {
  if (!compiled.has(schema)) compiled.set(schema, z.compile(schema));
}

/** What is wrong with a value's fields, each as a sentence that starts with its place. */
export function fieldIssues(schema: z.ZodType, value: unknown): FieldIssue[] {
  // Passing options slows zod down, so a sound value is tried without them.
  if (z.validate(compiled.get(schema) ?? schema, value, IN_A_PAGE)) return [];
  const issues = schema.safeParse(upToFirstFaults(schema, value), { ...IN_A_PAGE, error: phrase }).error?.issues ?? [];
  return issues.flatMap((issue): FieldIssue[] => {
    const path = issue.path as JsonPath;
    if (issue.code !== "unrecognized_keys") {
      return [{ code: "invalid_field", path, message: `${formatPath(path) || "the value"} ${issue.message}.` }];
    }
    const known = fieldsAt(schema, path);
    return issue.keys.slice(0, MOST_FAULTS).map((key) => ({
      code: "unknown_field",
      path: [...path, key],
      message: `${quote(formatPath([...path, key]))} is not a field.${didYouMean(key, known) || ` The fields are ${known.join(", ")}.`}`,
    }));
  });
}

/** Cuts each of an object's lists off soon after its first wrong item. */
export function upToFirstFaults(schema: z.ZodType, value: unknown): unknown {
  if (!(schema instanceof z.ZodObject) || !isObject(value)) return value;
  let cut = value;
  for (const [name, field] of Object.entries<z.ZodType>(schema.shape)) {
    const list = listAt(value, name);
    for (let end = MOST_FAULTS; end < list.length; end += MOST_FAULTS) {
      if (z.validate(field, list.slice(end - MOST_FAULTS, end), IN_A_PAGE)) continue;
      cut = { ...cut, [name]: list.slice(0, end) };
      break;
    }
  }
  return cut;
}

function phrase(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined && issue.path?.length) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${KINDS[issue.expected] ?? `a ${issue.expected}`}, not ${describeValue(issue.input)}`;
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "too_small":
      if (issue.origin === "string") return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`;
    case "too_big":
      return `must be at most ${issue.maximum}`;
    default:
      return undefined;
  }
}

export function describeValue(value: unknown): string {
  if (typeof value === "string") return `the text ${quote(value)}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

function fieldsAt(schema: z.core.$ZodType | undefined, path: JsonPath): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return fieldsAt(schema.unwrap(), path);
  if (schema instanceof z.ZodArray) return fieldsAt(schema.element, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  return path[0] === undefined ? Object.keys(schema.shape) : fieldsAt(schema.shape[path[0]], path.slice(1));
}
