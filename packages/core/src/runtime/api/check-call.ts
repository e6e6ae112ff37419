import type * as z from "zod";
import { FredicaError } from "../../model/errors";
import { type FieldIssue, fieldIssues } from "../../model/field-issues";
import { getOwn, isObject, type Json } from "../../model/json";

/** How each call is written, for a caller who has guessed. */
const USAGE = {
  "definitions.create": "({ name, nodes, edges })",
  "definitions.get": "(id, { version })",
  "definitions.list": "({ source_type, uses, cursor, limit })",
  "definitions.update": "({ id, expected_version, ...fields })",
  "definitions.fork": "(parentId, { id, name })",
  "definitions.delete": "(id)",
  "definitions.versions": "(id, { cursor, limit })",
  "definitions.diff": "({ id, from_version, to_version })",
  "definitions.restore": "({ id, version, expected_version })",
  "definitions.export": "(id, { version })",
  "definitions.import": "({ file, on_conflict }), where file is what export gave, or its JSON",
  "definitions.upgradeFork": "(id, { expected_version, reset_slots })",
  "schedules.create": "({ workflow_def_id, cron, timezone, inputs, business_date_offset })",
  "schedules.get": "(id)",
  "schedules.update": "({ id, expected_version, ...fields })",
  "schedules.stopBackfill": "(id)",
  "schedules.pause": "(id), and undo it with schedules.resume(id)",
  "schedules.resume": "(id)",
  "schedules.delete": "(id)",
  "schedules.list": "({ workflow_def_id, cursor, limit })",
  "schedules.history": "(id, { cursor, limit })",
  "schedules.backfill": '({ id, from: "2027-01-01", to: "2027-01-31" })',
  "schedules.preview": "({ cron, timezone, after, count }), with after in Unix seconds",
  "secrets.set": "(name, value)",
  "secrets.list": "({ cursor, limit })",
  "secrets.delete": "(name)",
  "secrets.rotate":
    "(), on an engine with secretKey: [newKey, oldKey]. To change one secret's value, call secrets.set(name, value)",
  "runs.start": "({ workflow_def_id, inputs })",
  "runs.resume": "(id, { version, target_node_id, settle })",
  "runs.signal": "({ run_id, node_id, value })",
  "runs.cancel": "(id, { request_id })",
  "runs.node": "(id, nodeId)",
  "runs.list": "({ workflow_def_id, material_id, status, cursor, limit })",
  "runs.search": "({ text, status, created_from, created_before, carried_on, needs_answer, cursor, limit })",
  "runs.wait": "(id, { signal, until })",
  "runs.events": "(id, { after, signal })",
  "runs.delete": "(id, { request_id })",
  "runs.prune": "({ older_than_ms, keep_last }), with either or both",
};

export type Call = keyof typeof USAGE;

/** Refuses a wrong argument. If it has the wrong shape, and not just a wrong value, the message shows the right call. */
export function checkCall(call: Call, schema: z.ZodType, argument: unknown): void {
  const errors = fieldIssues(schema, argument);
  if (errors.length === 0) return;
  const isOfShape = ({ code, path: [field] }: FieldIssue): boolean => {
    const given = field === undefined ? undefined : getOwn(argument as Json, field);
    return code === "unknown_field" || given === undefined || isObject(given);
  };
  const usage = errors.some(isOfShape) ? ` Call it as ${call}${USAGE[call]}.` : "";
  throw new FredicaError("invalid_request", `${call}: ${errors.map(({ message }) => message).join(" ")}${usage}`, {
    errors,
  });
}
