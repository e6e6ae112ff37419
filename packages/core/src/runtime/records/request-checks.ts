import * as z from "zod";
import { type ErrorCode, FredicaError } from "../../model/errors";
import { fieldIssues } from "../../model/field-issues";
import { identifierSchema } from "../../model/nodes/fields";
import { quote } from "../../model/suggest";

/** Throws an error that names every wrong field. */
export function checkFields(schema: z.ZodType, value: unknown, code: ErrorCode, subject: string): void {
  const errors = fieldIssues(schema, value);
  if (errors.length === 0) return;
  throw new FredicaError(code, `${subject}: ${errors.map(({ message }) => message).join(" ")}`, { errors });
}

export function checkRequest(schema: z.ZodType, request: unknown, call: string): void {
  checkFields(schema, request, "invalid_request", call);
}

export const isObjectLike = (value: unknown): value is object => Object(value) === value;
export const callable = z.custom((value) => typeof value === "function", "must be a function");

export const idArgument = z.object({ id: identifierSchema });

export function checkId(id: unknown, call: string): void {
  checkRequest(idArgument, { id }, call);
}

export const writeOptionsSchema = z.strictObject({ request_id: identifierSchema.nullish() });

/** Sent again with the same `request_id` and body, a write gives its first answer and changes nothing. */
export type WriteOptions = z.infer<typeof writeOptionsSchema>;

export const DEFAULT_PAGE_SIZE = 50;

export function badCursor(call: string): FredicaError {
  return new FredicaError("invalid_request", `${call}: cursor must be a page's next_cursor.`);
}

export function versionConflict(id: string, expected: number, current: number, kind = "workflow"): FredicaError {
  const message = `The ${kind} ${quote(id)} is at version ${current}, not ${expected}. Read it again, then retry.`;
  return new FredicaError("version_conflict", message, { id, expected_version: expected, current_version: current });
}
