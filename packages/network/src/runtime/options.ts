import type { EngineApi } from "@fredica/core";
import { checkFields, messageOf } from "@fredica/core/internal";
import * as z from "zod";
import type { RunLimits } from "../machine/state";

export interface NetworkLimits extends RunLimits {
  /** Entries, points and links in one network. */
  elements: number;
}

const DEFAULT_NETWORK_LIMITS: Readonly<NetworkLimits> = {
  steps: 200,
  elementSteps: 20,
  timeoutMs: 15 * 60_000,
  elements: 1000,
};

/** A `WorkflowEngine`. Without `forTenant`, as with a tenant's own API, the networks have no tenants. */
export type NetworkEngine = EngineApi & { forTenant?(id: string): EngineApi };

export interface NetworksOptions {
  engine: NetworkEngine;
  /** A run keeps the limits of the process that started it. `Infinity` lifts one. */
  limits?: Partial<NetworkLimits>;
  /** Default true. With false, this process advances only the runs that it starts, stops or is told to carry on. */
  carriesOn?: boolean;
  /** Hears of faults that no call is waiting for. The run is tried again. Default: a process warning. */
  onError?: (error: unknown) => void;
}

export type Settings = Required<NetworksOptions> & { limits: NetworkLimits };

const limit = z
  .union([z.int().positive(), z.literal(Number.POSITIVE_INFINITY)], "must be a whole number over 0")
  .optional();
const optionsSchema = z.strictObject({
  engine: z.custom((value) => Boolean((value as EngineApi | undefined)?.documents), "must be a WorkflowEngine"),
  limits: z.strictObject({ steps: limit, elementSteps: limit, timeoutMs: limit, elements: limit }).optional(),
  carriesOn: z.boolean().optional(),
  onError: z.custom((value) => typeof value === "function", "must be a function").optional(),
});

/** Stands for `Infinity`, which JSON lacks. Added to a time, it is still a safe integer. */
const UNLIMITED = 2 ** 52;

export function settle(options: NetworksOptions): Settings {
  checkFields(optionsSchema, options, "invalid_options", "new Networks");
  const limits = { ...DEFAULT_NETWORK_LIMITS };
  for (const name of Object.keys(limits) as (keyof NetworkLimits)[]) {
    limits[name] = Math.min(options.limits?.[name] ?? limits[name], UNLIMITED);
  }
  return { engine: options.engine, limits, carriesOn: options.carriesOn ?? true, onError: options.onError ?? warner() };
}

function warner(): (error: unknown) => void {
  let last = "";
  return (error) => {
    const message = messageOf(error);
    if (message !== last) process.emitWarning(message, "FredicaWarning");
    last = message;
  };
}
