import { setImmediate as loopTurn } from "node:timers/promises";
import { compileJsonSchema, hasEnded, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { auditRun } from "../audit/audit-run";
import { type Violation, violationsOf } from "../audit/evidence";
import { ANSWER_SCHEMA } from "../workflows/script";
import type { Aftermath } from "./aftermath";
import { Director } from "./director";
import { HISTORY_INVARIANTS } from "./history-invariants";
import type { Scenario } from "./scenario";
import { type CreateSimulatedStore, World } from "./world";

// Far past what the longest history needs. Steps are bounded too, as a livelock may take no time.
const MOST_VIRTUAL_MS = 1_800_000;
const MOST_STEPS = 150_000;

let calendarLoaded: Promise<unknown> | undefined;

export interface PlayOptions {
  /** Default: a `MemoryStore`. */
  createStore?: CreateSimulatedStore;
}

export interface History {
  readonly violations: readonly Violation[];
  /** What happened, in order. The same scenario always gives the same lines. */
  readonly trace: readonly string[];
  readonly steps: number;
  /** One for each tenant, or one for the host. Empty if the history did not reach its end. */
  readonly aftermaths: readonly Aftermath[];
}

/** Plays a scenario on real engines in virtual time, and checks every invariant. Play one at a time in a process. */
export async function playScenario(scenario: Scenario, options: PlayOptions = {}): Promise<History> {
  await loadLazyParts();
  const world = new World(scenario, options.createStore ?? ((now) => new MemoryStore({ now })));
  const { timeline, violations, trace } = world;
  const onUnhandled = (error: unknown): void => world.violate("no rejection is unhandled", stackOf(error));
  const onThrow = (error: unknown): void => world.violate("an engine has no fault of its own", stackOf(error));
  let aftermaths: Aftermath[] = [];

  process.on("unhandledRejection", onUnhandled);
  new Director(world).direct().then((found) => (aftermaths = found), onThrow);
  const isSpent = (): boolean =>
    timeline.elapsedMs > MOST_VIRTUAL_MS || timeline.steps > MOST_STEPS || timeline.isSpinning;
  await timeline.run(() => aftermaths.length > 0 || violations.length > 0 || isSpent()).catch(onThrow);
  // Node reports unhandled rejections only when the loop turns.
  await loopTurn();
  process.off("unhandledRejection", onUnhandled);

  if (timeline.isSpinning) world.violate("an engine never spins", "it read the clock without end, and never yielded");
  else if (aftermaths.length > 0) for (const aftermath of aftermaths) audit(world, aftermath);
  else if (violations.length === 0) reportStall(world);
  return { violations, trace, steps: timeline.steps, aftermaths };
}

/** The engine imports some libraries when it first needs them, and virtual time would not wait for that. */
async function loadLazyParts(): Promise<void> {
  await compileJsonSchema(ANSWER_SCHEMA);
  calendarLoaded ??= new WorkflowEngine({ store: new MemoryStore() }).schedules.preview({ cron: "0 0 * * *" });
  await calendarLoaded;
}

function stackOf(error: unknown): string {
  return (error instanceof Error && error.stack) || String(error);
}

function audit(world: World, aftermath: Aftermath): void {
  for (const [id, evidence] of aftermath.runs) {
    for (const { invariant, detail } of auditRun(evidence)) world.violate(invariant, `${world.nameOf(id)}: ${detail}`);
  }
  for (const { invariant, detail } of violationsOf(HISTORY_INVARIANTS, aftermath)) world.violate(invariant, detail);
}

function reportStall(world: World): void {
  const stuck = [...world.ledger.runs.values()].find(({ status }) => !hasEnded(status));
  if (stuck) world.violate("every run ends", `${stuck.name} is still ${stuck.status}`);
  else
    world.violate(
      "every call is answered",
      "all runs have ended, but a request, a backfill, a start or a stop has not",
    );
}
