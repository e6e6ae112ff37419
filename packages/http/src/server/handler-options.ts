import { FredicaError, type WorkflowEngine } from "@fredica/core";
import * as z from "zod";
import type { Authorize } from "./authorize";
import type { ServedModels } from "./model-group";
import type { RouteGroup } from "./route-group";

export interface HandlerOptions {
  engine: WorkflowEngine;
  /** Asked before every call. `() => true` lets anyone who can reach the handler do anything. */
  authorize: Authorize;
  /** A `SavedModels` from @fredica/executors-llm. With it, the model routes are served too. */
  models?: ServedModels;
  /** A `Networks` from @fredica/network. With it, the network routes are served too. */
  networks?: { readonly requestSchemas: Readonly<Record<string, unknown>>; forTenant(id: string): object };
  /** More routes, which get the same authorization, errors and OpenAPI description. */
  groups?: readonly RouteGroup[];
  /** The largest request body. Default 20 MiB, which holds the largest workflow that an engine takes by default. */
  maxBodyBytes?: number;
  /** The most objects, lists and fields in a body. Default 1,500,000, which that workflow stays below too. */
  maxBodyParts?: number;
  /** How much of large answers may wait for slow clients before further reads of them get 503. Default 256 MiB. */
  maxUnsentBytes?: number;
  /** Hears of faults whose cause is kept from the caller. Default: `console.error`. */
  onError?: (error: unknown, request: Request) => void;
}

const callable = (advice = "") => z.custom((value) => typeof value === "function", `Must be a function${advice}`);
const having = (member: string, message: string) => z.custom((value) => member in Object(value), message);
const optionsSchema = z.strictObject({
  engine: having("forTenant", "Must be a WorkflowEngine"),
  authorize: callable(" that says who may do what. For a server that only you can reach: () => true"),
  models: having("schemas", "Must be a SavedModels").optional(),
  networks: having("requestSchemas", "Must be a Networks").optional(),
  groups: z.array(having("routes", "Must be a group of routes")).optional(),
  maxBodyBytes: z.int().positive().optional(),
  maxBodyParts: z.int().positive().optional(),
  maxUnsentBytes: z.int().positive().optional(),
  onError: callable().optional(),
});

export function checkOptions(options: HandlerOptions): void {
  const { error } = optionsSchema.safeParse(options);
  if (!error) return;
  throw new FredicaError("invalid_options", `createHandler() cannot use its options:\n${z.prettifyError(error)}`);
}
