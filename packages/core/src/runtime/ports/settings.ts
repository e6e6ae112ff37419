import type { DefinitionInput } from "../../model/definition";
import type { HostValues } from "../../scheduler/node-scope";
import type { Clock } from "./clock";
import type { ConditionEvaluator } from "./condition-evaluator";
import type { Executor } from "./executor";
import type { Queue } from "./queue";
import type { Store } from "./store";

/** Who a lookup is for, so that a host can keep tenants apart. */
export interface LookupContext {
  readonly tenantId: string | null;
}

interface SecretContext extends LookupContext {
  /** A workflow that the tenant wrote asks, and could send the value anywhere. */
  readonly isAskedByTenant: boolean;
}

type MaybePromise<Value> = Value | Promise<Value>;
export type SecretLookup = (name: string, context: SecretContext) => MaybePromise<string | undefined>;
export type MaterialLookup = (id: string, context: LookupContext) => MaybePromise<object | null | undefined>;
export type RunChoice = (runId: string) => MaybePromise<boolean>;

/** The engine's options, checked and with their defaults. */
export interface Settings {
  readonly store: Store;
  readonly queue: Queue | undefined;
  readonly materials: MaterialLookup | undefined;
  readonly owner: string | undefined;
  readonly worksOn: RunChoice | undefined;
  readonly executors: readonly Executor[];
  readonly systemDefinitions: readonly DefinitionInput[];
  readonly host: HostValues;
  readonly findSecret: SecretLookup;
  readonly secretKeys: readonly string[];
  readonly firesSchedules: boolean;
  readonly concurrency: number;
  readonly capacities: ReadonlyMap<string, number>;
  readonly leaseMs: number;
  readonly clock: Clock;
  readonly conditions: ConditionEvaluator | undefined;
}
