import * as z from "zod";
import { type FrozenJson, freeze } from "../../../model/frozen-json";
import { isObject } from "../../../model/json";
import type { Limits } from "../../../model/limits";
import { identifierSchema } from "../../../model/nodes/fields";
import { prioritySchema } from "../../../model/nodes/task";
import { pageFields } from "../../../model/page-fields";
import { RUN_STATUSES } from "../../../model/run";
import type { Settlement } from "../../../scheduler/inheritance";
import { freezeInputs } from "../../../scheduler/payload";
import { writeOptionsSchema } from "../../records/request-checks";

const data = z.custom<object>(isObject, "must be an object");

export const startSchema = writeOptionsSchema.extend({
  workflow_def_id: identifierSchema,
  /** Refuses the start unless this is the version that would run. */
  expected_version: z.int().positive().nullish(),
  inputs: z.custom<object>().nullish(),
  /** Looked up with the engine's `materials`, unless `material` is given too. */
  material_id: identifierSchema.nullish(),
  material: data.nullish(),
  /** Runs this node and its ancestors only. */
  target_node_id: z.string().nullish(),
  /** Runs this node and its descendants only. The other results come from `from_run_id` or `context`. */
  start_node_id: z.string().nullish(),
  from_run_id: identifierSchema.nullish(),
  context: data.nullish(),
  /** Added to each task's own. Higher goes first. */
  priority: prioritySchema.nullish(),
  /** `%run.business_date%`. Default: today in UTC. */
  business_date: z.iso.date("must be a date such as 2027-01-31").nullish(),
  /** Calls only the executors that change nothing outside, and simulates the other results. */
  dry_run: z.boolean().nullish(),
  /** Results for a dry run, by node path. */
  mocks: data.nullish(),
  /** Says that a `guarded` workflow is meant to run for real. */
  execute: z.boolean().nullish(),
});

export const resumeSchema = writeOptionsSchema.extend({
  /** "latest" goes on in the workflow's newest version, and keeps what the edits did not touch. */
  version: z.literal("latest").nullish(),
  /** Says that a workflow which has become `guarded` since is meant to run for real. */
  execute: z.boolean().nullish(),
  target_node_id: z.string().nullish(),
  /** Says of uncertain effects whether they happened. One that did gives `receipt`; one that did not is done again. */
  settle: z
    .array(
      z.strictObject({ node_id: z.string(), key: z.string(), happened: z.boolean(), receipt: z.unknown().optional() }),
    )
    .nullish(),
});

export const runQuerySchema = z.strictObject({
  ...pageFields,
  workflow_def_id: identifierSchema.nullish(),
  material_id: identifierSchema.nullish(),
  status: z.enum(RUN_STATUSES).nullish(),
});
export const nodeIdSchema = z.object({ nodeId: z.string() });
const signal = z.instanceof(AbortSignal, { error: "must be an AbortSignal" }).optional();
export const waitSchema = z.strictObject({ signal, until: z.enum(["ended", "waiting"]).optional() });
export const eventsSchema = z.strictObject({ signal, after: z.int().nonnegative().optional() });

export type StartRunRequest = z.infer<typeof startSchema>;
export type ResumeOptions = z.infer<typeof resumeSchema>;
export type RunQuery = z.infer<typeof runQuerySchema>;

/** A start request with its data copied, so that what the caller does to its objects afterwards cannot reach the run. */
export interface FrozenStart extends Omit<StartRunRequest, "inputs" | "material" | "context" | "mocks"> {
  readonly mocks: FrozenJson | undefined;
  readonly inputs: FrozenJson | undefined;
  readonly material: FrozenJson | undefined;
  readonly context: Record<string, FrozenJson> | undefined;
}

export function freezeStart(request: StartRunRequest, limits: Limits): FrozenStart {
  const { inputs, material, context, mocks } = request;
  // A spread that is then added to gives each object a shape of its own, which slows down all that reads it.
  return Object.assign({}, request, {
    inputs: inputs === undefined || inputs === null ? undefined : freezeInputs(inputs, limits),
    material: material ? freezeData(material, "The material", limits) : undefined,
    mocks: mocks ? freezeData(mocks, "mocks", limits) : undefined,
    context: context ? freezeContext(context, limits) : undefined,
  });
}

function freezeContext(context: object, limits: Limits): Record<string, FrozenJson> {
  const results = Object.entries(context).filter(([, result]) => result !== undefined);
  return Object.fromEntries(results.map(([id, result]) => [id, freezeData(result, `context.${id}`, limits)]));
}

export interface FrozenResume extends Omit<ResumeOptions, "settle"> {
  readonly settle: readonly Settlement[];
}

export function freezeResume({ settle, ...options }: ResumeOptions, limits: Limits): FrozenResume {
  const settlements = (settle ?? []).map(({ node_id, key, happened, receipt }) => ({
    node_id,
    key,
    happened,
    receipt: freezeData(receipt, "A receipt", limits),
  }));
  return { ...options, settle: settlements };
}

export function freezeData(value: unknown, subject: string, limits: Limits): FrozenJson {
  return freeze(value, { subject, sizeLimit: "resultBytes", invalidCode: "invalid_request" }, limits);
}
