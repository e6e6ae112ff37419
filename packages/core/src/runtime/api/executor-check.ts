import * as z from "zod";
import { FredicaError } from "../../model/errors";
import { describeValue } from "../../model/field-issues";
import { identifierSchema } from "../../model/nodes/fields";
import { quote, quoteAll } from "../../model/suggest";
import { TASK_ICONS } from "../../model/task-type";
import type { Executor } from "../ports/executor";
import { callable, checkFields, isObjectLike } from "../records/request-checks";

const standardSchema = z.custom(
  (value) => isObjectLike(value) && "~standard" in value,
  "must be a zod schema, such as z.object({ text: z.string() })",
);

const fields = {
  type: identifierSchema,
  title: z.string().min(1).optional(),
  description: z.string().optional(),
  category: z.string().min(1).optional(),
  icon: z.enum(TASK_ICONS).optional(),
  hidden: z.boolean().optional(),
  effects: z.enum(["none", "repeatable", "once"]).optional(),
  input: standardSchema.optional(),
  output: standardSchema.optional(),
  outputHint: z.strictObject({ field: z.string(), otherwise: z.looseObject({}).optional() }).optional(),
  validate: callable.optional(),
  run: callable,
  dryRun: callable.optional(),
} satisfies Record<keyof Executor, z.ZodType>;

// A misspelt field would silently switch off a schema or change what a crash repeats. An instance may have state of its own.
const literalSchema = z.strictObject(fields);
const instanceSchema = z.looseObject(fields);

/** Throws an error that names the executor, or says what was given in its place. */
export function checkExecutor(executor: unknown, position: number): void {
  const place = `executors[${position}]`;
  const mistake = mistakenFor(executor);
  if (mistake) throw new FredicaError("invalid_options", `${place} ${mistake}`);
  const { type } = executor as Partial<Executor>;
  const schema = Object.getPrototypeOf(executor) === Object.prototype ? literalSchema : instanceSchema;
  checkFields(schema, executor, "invalid_options", typeof type === "string" ? `The executor ${quote(type)}` : place);
}

const CHECK_IMPORT = "Check that it is imported under the name that its file exports.";

function mistakenFor(value: unknown): string | undefined {
  if (typeof value === "function")
    return "is a function, not an executor. Call it, or give it to defineExecutor as run.";
  if (Array.isArray(value)) return "is a list, not an executor. Spread it with `...`.";
  if (!isObjectLike(value)) return `is ${describeValue(value)}, not an executor. ${CHECK_IMPORT}`;
  if ("type" in value || "run" in value) return undefined;
  if (value instanceof Promise) return "is a Promise, not an executor. Await it.";
  const keys = Object.keys(value);
  return `has no type and no run${keys.length > 0 ? `, only ${quoteAll(keys)}` : ""}. ${CHECK_IMPORT}`;
}
