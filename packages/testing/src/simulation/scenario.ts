import * as fc from "fast-check";
import { EFFECTS } from "../workflows/script";
import { choice, rarely } from "../workflows/sketch";
import { workflowArbitrary } from "../workflows/valid";
import type { Workflow } from "../workflows/workflow";

export const LEASE_MS = 1000;
/** Longer than a lease, so that a task outlives the lease that it began under unless that is renewed. */
export const LONGEST_TASK_MS = 1300;
const TIMEOUT_MS = 2000;

export interface EnginePlan {
  readonly concurrency: number;
  readonly taskTypes: readonly string[];
}

/**
 * "before" fails a call unseen, "decided" rolls a transaction back, and "after" stores it and then fails.
 * "slow" fails nothing, but holds the call up each way while the process goes on, so that later calls overtake it.
 */
export type FaultPoint = "before" | "decided" | "after" | "slow";

export interface RequestPlan {
  /** With a `request_id` the client tries until it has an answer. Without, it tries once. */
  readonly hasRequestId: boolean;
  /** It is sent to two engines at once, as by a double click. */
  readonly isDoubled: boolean;
  readonly target: number | undefined;
  readonly watch: "wait" | "events" | undefined;
  /** Makes a start a dry run. Each number picks a node to mock. */
  readonly dryRun?: readonly number[] | undefined;
}

export interface PruneRule {
  readonly keep_last: number;
  readonly older_than_ms: number;
}

export interface SchedulePlan {
  readonly everySeconds: number;
  readonly overlap: "skip" | "allow";
  readonly catch_up: number;
  /** Then it is paused for good. */
  readonly lastsMs: number;
}

/** The clock is off by `byMs` for a while, and is then put right, perhaps by a reboot. */
export interface ClockError {
  readonly byMs: number;
  readonly lastsMs: number;
  readonly restarts: boolean;
}

/** A number that picks an engine, a tenant, a definition, a run or a node wraps around. */
export type Incident = { readonly afterSteps: number; readonly engine: number; readonly tenant?: number } & (
  | { readonly kind: "crash"; readonly downMs: number }
  | { readonly kind: "stop"; readonly graceMs: number; readonly downMs: number }
  | { readonly kind: "freeze"; readonly durationMs: number }
  | { readonly kind: "fault"; readonly point: FaultPoint; readonly calls: number; readonly onlyCommits: boolean }
  | { readonly kind: "outage"; readonly point: FaultPoint; readonly durationMs: number; readonly isShared: boolean }
  | { readonly kind: "flaky"; readonly point: FaultPoint; readonly oneIn: number }
  | { readonly kind: "cancel"; readonly run: number }
  | ({ readonly kind: "start"; readonly priority: number } & RequestPlan)
  | ({ readonly kind: "resume"; readonly run: number; readonly isResumedAgain: boolean } & RequestPlan)
  | ({ readonly kind: "rerun"; readonly run: number; readonly startNode: number } & RequestPlan)
  | ({ readonly kind: "prune" } & PruneRule)
  | { readonly kind: "delete" }
  | { readonly kind: "redefine"; readonly definition: number; readonly draft: boolean }
  /** It is created again after `goneMs`, if that is given. */
  | { readonly kind: "undefine"; readonly definition: number; readonly goneMs?: number | undefined }
  // These do nothing in a scenario that has no tenants, no schedule, or no secrets.
  | { readonly kind: "stray"; readonly run: number }
  | { readonly kind: "reschedule"; readonly everySeconds: number; readonly paused: boolean }
  | { readonly kind: "backfill"; readonly days: number }
  | { readonly kind: "rekey"; readonly steps: readonly ("set" | "rotate")[] }
);

/** Everything that decides one history. It is plain JSON. */
export interface Scenario {
  readonly workflow: Workflow;
  readonly engines: readonly EnginePlan[];
  readonly firstStart: Pick<RequestPlan, "target" | "watch" | "dryRun">;
  /** It runs the same workflow, which is then guarded. */
  readonly schedule?: SchedulePlan | undefined;
  /** Whether tasks read stored secrets. */
  readonly hasSecrets?: boolean | undefined;
  /** Two tenants each do all this, with the same ids. Otherwise the host does. */
  readonly hasTenants?: boolean | undefined;
  /** Each start of an engine is one of three releases, whose built-in workflows differ. */
  readonly hasReleases?: boolean | undefined;
  readonly clockErrors?: readonly ClockError[] | undefined;
  readonly queue?: "sound" | "faulty" | undefined;
  /** Each comes some steps of the simulation after the one before. */
  readonly incidents: readonly Incident[];
  /** The most that a store call takes each way. */
  readonly latencyMs: number;
  /** Whether time passes while an engine computes. */
  readonly stalls: boolean;
  readonly interruptions: number;
  /** Decides each latency and each task's duration. */
  readonly dice: number;
}

const TASK_TYPES = Object.keys(EFFECTS);
const duration = fc.constantFrom(0, 30, 0.8 * LEASE_MS, 1.6 * LEASE_MS, 3 * LEASE_MS);
const point = fc.constantFrom<FaultPoint>("before", "decided", "after", "after", "slow");
/** Most often the newest. */
const run = fc.oneof(fc.constant(0), choice);
/** Most often the main one. */
const definition = fc.oneof(fc.constant(0), choice);
const watch = fc.constantFrom(undefined, "wait", "events");
const target = rarely(4, choice);
const dryRun = rarely(7, fc.array(choice, { maxLength: 2 }));
const request = { hasRequestId: fc.boolean(), isDoubled: fc.boolean(), target, watch };
const everySeconds = fc.constantFrom(1, 1, 2);
const schedule = fc.record({
  everySeconds,
  overlap: fc.constantFrom("skip", "skip", "allow"),
  catch_up: fc.constantFrom(1, 0, 3),
  lastsMs: fc.constantFrom(1200, 3100, 5000),
});
const clockError = fc.record({
  byMs: fc.constantFrom(365 * 24, 8, 0.05, -0.05, -8, -30 * 365 * 24).map((hours) => hours * 3_600_000),
  lastsMs: fc.constantFrom(3000, 12_000, 35_000),
  restarts: fc.boolean(),
});

function incident<const Kind extends string, Fields>(
  weight: number,
  kind: Kind,
  fields: { [Name in keyof Fields]: fc.Arbitrary<Fields[Name]> },
): fc.WeightedArbitrary<Extract<Incident, { kind: Kind }>> {
  const when = { afterSteps: fc.oneof(fc.nat(8), fc.nat(40)), engine: fc.nat(5), tenant: fc.nat(1) };
  return { weight, arbitrary: fc.record({ kind: fc.constant(kind), ...when, ...fields }) as fc.Arbitrary<never> };
}

const troubles = [
  incident(3, "crash", { downMs: duration }),
  incident(2, "stop", { graceMs: fc.constantFrom(0, 10, 60), downMs: duration }),
  incident(3, "freeze", { durationMs: duration }),
  incident(3, "fault", { point, calls: fc.integer({ min: 1, max: 4 }), onlyCommits: fc.boolean() }),
  incident(2, "outage", { point, durationMs: duration, isShared: fc.boolean() }),
  incident(3, "flaky", { point, oneIn: fc.constantFrom(2, 4) }),
];
const requests = [
  incident(3, "cancel", { run }),
  incident(5, "start", { ...request, dryRun, priority: fc.integer({ min: -1, max: 1 }) }),
  incident(3, "resume", { ...request, run, isResumedAgain: fc.boolean() }),
  incident(2, "rerun", { ...request, dryRun, run, startNode: choice }),
  incident(1, "prune", { keep_last: fc.constantFrom(0, 0, 1, 2), older_than_ms: fc.constantFrom(0, 0, 300) }),
  incident(1, "delete", {}),
  incident(2, "redefine", { definition, draft: fc.constantFrom(false, false, true) }),
  incident(1, "undefine", { definition, goneMs: fc.constantFrom(undefined, 0, 30, 1600) }),
  incident(1, "stray", { run }),
  incident(1, "reschedule", { everySeconds, paused: fc.constantFrom(false, false, true) }),
  incident(1, "backfill", { days: fc.constantFrom(1, 3, 4) }),
  incident(1, "rekey", { steps: fc.array(fc.constantFrom("set", "rotate"), { minLength: 1, maxLength: 3 }) }),
];

const someOf = (kinds: fc.WeightedArbitrary<Incident>[]): fc.Arbitrary<Incident[]> =>
  fc.array(fc.oneof(...kinds), { maxLength: 9, size: "max" });

/** Lateness and order can be judged only while nothing goes wrong, so some histories have no trouble. */
const incidents = fc.oneof(
  { weight: 3, arbitrary: someOf([...troubles, ...requests]) },
  { weight: 1, arbitrary: someOf(requests) },
);

/** The first engine also takes the task types that no other worker has. */
const engines = fc
  .array(fc.record({ concurrency: fc.constantFrom(2, 1, 16, 0), taskTypes: fc.shuffledSubarray(TASK_TYPES) }), {
    minLength: 1,
    maxLength: 3,
  })
  .map((plans) =>
    plans.map(({ concurrency, taskTypes }, position): EnginePlan => {
      if (position > 0) return { concurrency, taskTypes };
      const isCovered = (type: string): boolean =>
        plans.slice(1).some((other) => other.concurrency > 0 && other.taskTypes.includes(type));
      return {
        concurrency: concurrency || 3,
        taskTypes: TASK_TYPES.filter((it) => taskTypes.includes(it) || !isCovered(it)),
      };
    }),
  );

export function scenarioArbitrary(): fc.Arbitrary<Scenario> {
  return fc.record({
    incidents,
    workflow: workflowArbitrary({ timeoutMs: TIMEOUT_MS, waits: true }),
    engines,
    firstStart: fc.record({ target, watch, dryRun }),
    schedule: rarely(6, schedule),
    hasSecrets: rarely(5, fc.constant(true)),
    hasTenants: rarely(6, fc.constant(true)),
    queue: rarely(4, fc.constantFrom("sound", "faulty")),
    latencyMs: fc.constantFrom(0, 2, 15),
    stalls: fc.constantFrom(false, false, false, true),
    interruptions: fc.constantFrom(10, 10, 1, 0),
    dice: fc.noShrink(fc.nat()),
    hasReleases: rarely(6, fc.constant(true)),
    clockErrors: rarely(12, fc.array(clockError, { minLength: 1, maxLength: 3 })),
  });
}
