import { identifierSchema, isObject, pageFields } from "@fredica/core/model";
import * as z from "zod";
import { networkSchema } from "./network";

const write = z.strictObject({ request_id: identifierSchema.nullish() });
const page = z.strictObject(pageFields);
const object = z.unknown().refine(isObject, "must be an object").meta({ type: "object" }) as z.ZodType<object>;

/** Each call's request, or the options that follow its id, for adapters to check and document. */
export const networkRequestSchemas = {
  "networks.save": networkSchema.extend({ ...write.shape, expected_version: z.int().nonnegative() }),
  "networks.validate": networkSchema,
  "networks.list": page,
  "networks.delete": write.extend({ expected_version: z.int().positive().nullish() }),
  "networks.runs.start": write.extend({
    network_id: identifierSchema,
    /** May be left out if only one entry is enabled. */
    entry_id: identifierSchema.nullish(),
    inputs: object.nullish(),
    /** Refuses the start unless the network is at this version. */
    expected_version: z.int().positive().nullish(),
    /** Makes each step a dry run. */
    dry_run: z.boolean().nullish(),
    /** Lets guarded workflows run. */
    execute: z.boolean().nullish(),
    /** By workflow id, the `mocks` that its steps are started with. */
    mocks: z.record(z.string(), object).nullish(),
  }),
  "networks.runs.list": page.extend({ network_id: identifierSchema.nullish() }),
  "networks.runs.wait": z.strictObject({ until: z.enum(["ended", "waiting"]).optional() }),
  "networks.runs.updates": z.strictObject({ after: z.int().nonnegative().optional() }),
  "networks.runs.stop": write,
  "networks.runs.resume": write,
  "networks.runs.delete": write,
  "networks.runs.prune": z.strictObject({
    ...write.shape,
    older_than_ms: z.number().nonnegative(),
    /** Also forgets each `request_id` of this age. Sent again after that, its request is carried out again. */
    forget_requests_after_ms: z.number().nonnegative().nullish(),
    network_id: identifierSchema.nullish(),
  }),
};

type RequestOf<Call extends keyof typeof networkRequestSchemas> = z.infer<(typeof networkRequestSchemas)[Call]>;

export type SaveNetworkRequest = RequestOf<"networks.save">;
export type NetworkQuery = RequestOf<"networks.list">;
export type DeleteNetworkOptions = RequestOf<"networks.delete">;
export type StartNetworkRunRequest = RequestOf<"networks.runs.start">;
export type NetworkRunQuery = RequestOf<"networks.runs.list">;
export type PruneNetworkRunsRequest = RequestOf<"networks.runs.prune">;
