import type {
  Contract,
  NetworkProblem,
  NetworkRun,
  NetworkRunError,
  NetworkRunSummary,
  NetworkStep,
  NetworkSummary,
  Networks,
  NetworkValidation,
} from "@fredica/network";
import * as z from "zod";
import { networkRoutes } from "../routes/network-routes";
import { type FieldsOf, json, jsonObject, nodeError, path, time, usage } from "./answers";
import type { RouteGroup } from "./route-group";

const element = z.object({ element_kind: z.enum(["entry", "point", "link"]), element_id: z.string() });

const networkSummary = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().optional(),
  version: z.int(),
  created_at: time,
  updated_at: time,
} satisfies FieldsOf<NetworkSummary>);

const problem = z.object({
  ...nodeError.shape,
  ...element.shape,
  field: z.string(),
  from: element.optional(),
  path,
  entry_ids: z.array(z.string()),
} satisfies FieldsOf<NetworkProblem>);

const contract = z.object({
  workflow_def_id: z.string(),
  version: z.int(),
  name: z.string(),
  input_schema: json,
  output_schema: jsonObject.nullable(),
  guarded: z.boolean(),
} satisfies FieldsOf<Contract>);

const validation = z.object({
  errors: z.array(problem),
  warnings: z.array(problem),
  entries: z.array(z.object({ id: z.string(), can_start: z.boolean() })),
  contracts: z.array(contract),
} satisfies FieldsOf<NetworkValidation>);

const step = z.object({
  seq: z.int(),
  ...element.shape,
  cause: z.int().nullable(),
  retry_of: z.int().optional(),
  run_id: z.string().nullable(),
  status: z.enum(["running", "waiting", "completed", "failed", "cancelled"]),
  error: nodeError.nullable(),
  passed_on: z.boolean(),
  output_index: z.int().nullable(),
  created_at: time,
  completed_at: time.nullable(),
} satisfies FieldsOf<NetworkStep>);

const runError = z.object({
  ...nodeError.shape,
  ...element.partial().shape,
  step: z.int().optional(),
} satisfies FieldsOf<NetworkRunError>);

const runSummary = z.object({
  id: z.string(),
  network_id: z.string(),
  network_version: z.int(),
  entry_id: z.string(),
  status: z.enum(["running", "waiting", "completed", "failed", "stopped"]),
  error: runError.nullable(),
  dry_run: z.boolean(),
  step_count: z.int(),
  output_count: z.int(),
  usage,
  created_at: time,
  completed_at: time.nullable(),
} satisfies FieldsOf<NetworkRunSummary>);

/** It takes its request schemas from `networks`, so that a host without networks need not install their package. */
export function networkGroup(networks: Networks): RouteGroup {
  const requests = networks.requestSchemas;
  const network = z.object({ ...requests["networks.validate"].shape, ...networkSummary.shape });
  const run = z.object({
    ...runSummary.shape,
    network,
    inputs: jsonObject,
    context: jsonObject.nullable(),
    outputs: z.array(json),
    steps: z.array(step),
  } satisfies FieldsOf<NetworkRun>);
  return {
    routes: networkRoutes,
    requests,
    answers: {
      Network: network,
      NetworkSummary: networkSummary,
      NetworkValidation: validation,
      NetworkRun: run,
      NetworkRunSummary: runSummary,
      NetworkRunUpdate: run.partial({ network: true, inputs: true, context: true }).extend({ seq: z.int() }),
      PrunedNetworkRuns: z.object({ deleted: z.int() }),
    },
    statuses: { network_run_in_progress: 409, networks_not_started: 503, networks_stopped: 503 },
    api: ({ tenantId }) => ({ networks: tenantId === null ? networks : networks.forTenant(tenantId) }),
  };
}
