import { getHeapStatistics } from "node:v8";
import * as z from "zod";
import type { DefinitionInput } from "../../model/definition";
import { FredicaError } from "../../model/errors";
import { freeze } from "../../model/frozen-json";
import type { Json } from "../../model/json";
import { DEFAULT_LIMITS, type Limits } from "../../model/limits";
import { identifierSchema } from "../../model/nodes/fields";
import { quote } from "../../model/suggest";
import { type Clock, systemClock } from "../ports/clock";
import type { ConditionEvaluator } from "../ports/condition-evaluator";
import type { Executor } from "../ports/executor";
import type { Queue } from "../ports/queue";
import type { MaterialLookup, RunChoice, SecretLookup, Settings } from "../ports/settings";
import type { Store } from "../ports/store";
import { callable, checkFields, isObjectLike } from "../records/request-checks";
import { checkExecutor } from "./executor-check";

export interface EngineOptions {
  store: Store;
  /** Hands tasks to one worker at a time. Without it, every worker on the store looks for tasks after each change. */
  queue?: Queue | undefined;
  executors?: readonly Executor[];
  /** Built-in workflows. This process starts these forms of them, whatever other releases have stored. */
  systemDefinitions?: readonly (DefinitionInput & { id: string })[];
  /** Looks up a run's `material_id`. The run keeps a snapshot. */
  materials?: MaterialLookup;
  /** Behind `%paths.*%`. Every workflow can read it. */
  paths?: object;
  /** Behind `%config.*%`. Every workflow can read it, so keep keys in `secrets`. */
  config?: object;
  /** Behind `%secrets.*%`. A workflow that a tenant wrote gets none of an object's; a function decides for itself. */
  secrets?: Readonly<Record<string, string | undefined>> | SecretLookup;
  /** Encrypts `engine.secrets`. In a list the first key encrypts and any decrypts, as a rotation needs. */
  secretKey?: string | readonly string[];
  /** Whether this process starts the runs that schedules have due. Default true, unless it has an `owner` or `concurrency` is 0. */
  firesSchedules?: boolean;
  /** Tasks at once in this process. Default 16. With 0 it only starts and reads runs. */
  concurrency?: number;
  /**
   * Keeps the runs that this engine starts to the engines with the same `owner`, which work on no others. Any engine can
   * still read, answer, cancel or resume them, and leaves what follows to their owner.
   */
  owner?: string | undefined;
  /** Narrows the runs that this engine works on, besides those that it has just started. The rest are left to others. */
  worksOn?: RunChoice | undefined;
  /** How many tasks may hold each resource at once, in all processes together. Give each process the same. Default 1. */
  resources?: Readonly<Record<string, number>>;
  /**
   * How long a silent worker keeps its tasks. Default 30,000. A longer one delays recovery from a crash; one shorter
   * than the process's longest pause interrupts tasks that were healthy.
   */
  leaseMs?: number;
  limits?: Partial<Limits>;
  /** For simulations: replaces real time and the condition sandbox. */
  environment?: { clock?: Clock; conditions?: ConditionEvaluator };
}

/** The rest is for the host, for executors, and for the copies that reading a run makes. */
const SHARE_OF_HEAP = 0.4;

const anyObject = z.custom(isObjectLike, "must be an object");

const optionsSchema = z.strictObject({
  store: z.custom(
    (value) => isObjectLike(value) && "open" in value,
    "must be a store, such as new SqliteStore({ path })",
  ),
  queue: z
    .custom(
      (value) => isObjectLike(value) && "open" in value && "pollMs" in value,
      "must be a queue, such as new BullMqQueue({ url })",
    )
    .optional(),
  executors: z.array(z.unknown()).optional(),
  systemDefinitions: z.array(z.looseObject({ id: identifierSchema })).optional(),
  materials: callable.optional(),
  paths: anyObject.optional(),
  config: anyObject.optional(),
  secrets: anyObject.optional(),
  // Not a zod string check, whose message could quote the key.
  secretKey: z
    .custom(
      (value) => [value].flat().every((key) => typeof key === "string" && key.trim().length >= 32),
      "must be a random text of 32 characters or more, such as `openssl rand -base64 32` gives, or a list of them",
    )
    .optional(),
  firesSchedules: z.boolean().optional(),
  concurrency: z.int().nonnegative().optional(),
  owner: identifierSchema.optional(),
  worksOn: callable.optional(),
  resources: z.record(identifierSchema, z.int().positive()).optional(),
  leaseMs: z.number().positive().optional(),
  limits: z
    .strictObject(
      Object.fromEntries(Object.keys(DEFAULT_LIMITS).map((name) => [name, z.int().nonnegative().optional()])),
    )
    .optional(),
  environment: anyObject.optional(),
});

export function secretLookupOf(secrets: EngineOptions["secrets"] = {}): SecretLookup {
  if (typeof secrets === "function") return secrets;
  return (name, { isAskedByTenant }) => (!isAskedByTenant && Object.hasOwn(secrets, name) ? secrets[name] : undefined);
}

export function settle(options: EngineOptions): Settings {
  checkFields(optionsSchema, options, "invalid_options", "The engine's options");
  const { executors = [], systemDefinitions = [] } = options;
  if (options.owner !== undefined && options.queue) {
    throw new FredicaError("invalid_options", "A queue serves the runs that have no owner. Remove owner or queue.");
  }
  executors.forEach(checkExecutor);
  refuseTwins(
    "executors",
    executors.map(({ type }) => type),
  );
  refuseTwins(
    "systemDefinitions",
    systemDefinitions.map(({ id }) => id),
  );

  const chosen = Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined);
  const memoryBytes = Math.floor(getHeapStatistics().heap_size_limit * SHARE_OF_HEAP);
  const limits: Limits = { ...DEFAULT_LIMITS, memoryBytes, ...Object.fromEntries(chosen) };
  const asJson = (subject: "paths" | "config"): Json =>
    freeze(
      options[subject] ?? {},
      { subject, sizeLimit: "resultBytes", invalidCode: "invalid_options" },
      DEFAULT_LIMITS,
    ).value;

  return {
    store: options.store,
    queue: options.queue,
    owner: options.owner,
    worksOn: options.worksOn,
    materials: options.materials,
    executors,
    systemDefinitions,
    host: { paths: asJson("paths"), config: asJson("config"), limits },
    findSecret: secretLookupOf(options.secrets),
    // A key file's last line break is no part of the key.
    secretKeys: [options.secretKey ?? []].flat().map((key) => key.trim()),
    firesSchedules: options.firesSchedules ?? (options.concurrency !== 0 && options.owner === undefined),
    concurrency: options.concurrency ?? 16,
    capacities: new Map(Object.entries(options.resources ?? {})),
    leaseMs: options.leaseMs ?? 30_000,
    clock: options.environment?.clock ?? systemClock,
    conditions: options.environment?.conditions,
  };
}

function refuseTwins(option: string, names: readonly string[]): void {
  const twin = names.find((name, position) => names.indexOf(name) !== position);
  if (twin !== undefined) throw new FredicaError("invalid_options", `${option} has ${quote(twin)} twice. Remove one.`);
}
