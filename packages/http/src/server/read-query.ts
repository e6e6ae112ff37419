import { FredicaError } from "@fredica/core";
import { numberProblem } from "@fredica/core/internal";
import * as z from "zod";
import type { Fields } from "./endpoint";

/** A query's values, typed as `schema` expects. What does not fit stays text, for the method to refuse. */
export function readQuery(url: string, schema: z.ZodObject): Fields {
  const start = url.indexOf("?");
  const fields = new Map<string, unknown>();
  for (const [name, text] of new URLSearchParams(start < 0 ? "" : url.slice(start))) {
    // Otherwise a proxy or a host could judge one value, and the engine use the other.
    if (fields.has(name)) throw new FredicaError("invalid_request", `The query has ${JSON.stringify(name)} twice.`);
    // A form sends a filter that is not set, and a loop its first cursor, as an empty value.
    fields.set(name, text === "" ? undefined : typed(text, schema.shape[name]));
  }
  return Object.fromEntries(fields);
}

export function typed(text: string, schema: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    return typed(text, schema.unwrap());
  }
  if (schema instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(text)) {
    const problem = numberProblem(text);
    if (problem) throw new FredicaError("invalid_request", `In the query, ${problem}`);
    return Number(text);
  }
  if (schema instanceof z.ZodBoolean && (text === "true" || text === "false")) return text === "true";
  return text;
}
