import { hasEnded, type RunEvent } from "@fredica/core";
import { isInterruption } from "../audit/attempts";
import type { LedgerRun } from "./ledger";
import { HOLD_AFTER_CANCEL_MS } from "./resource-checks";
import type { World } from "./world";

/** Longer than any chain of store calls, and shorter than the time between an engine's scans for orphans. */
const LONGEST_IDLE_MS = 1000;

/** The invariants that depend on how things stand at the moment of a commit. */
export function checkCommit(world: World, run: LedgerRun, added: readonly RunEvent[]): void {
  for (const event of added) if (isInterruption(event)) checkInterruption(world, event);
  if (["node.queued", "node.started", "node.blocked"].includes(added[0]?.type ?? "")) checkPromptness(world, run);
  for (const event of added) checkAlarm(world, event);
  checkWaiting(world, run);
  world.lastProgressMs = world.timeline.nowMs;
}

function checkInterruption(world: World, event: RunEvent): void {
  if (!("node_id" in event)) return;
  const { ledger } = world;
  const start = ledger
    .eventsOf(event.run_id, event.node_id)
    .findLast(({ type, seq }) => type === "node.started" && seq < event.seq);
  // A slot or a for_each only passes on the error of a task inside it.
  if (start?.type !== "node.started" || start.lease === undefined) return;
  const owner = ledger.leaseOwners.get(start.lease);
  if (owner?.isStopping || (owner?.isDisturbed && !ledger.liveLeases.has(start.lease))) return;
  world.violate("a healthy worker keeps its tasks", `${event.node_id} was taken from ${owner?.name}`);
}

function checkWaiting(world: World, { name, status, agenda, activity }: LedgerRun): void {
  const isCutOff = agenda.some(({ topic, rank }) => topic === "timer" && rank === 0);
  if (hasEnded(status) || isCutOff) return;
  if (activity.asksInVain) world.violate("a run that can only fail asks nobody", name);
  else if (activity.hasOnlyWaits !== (status === "waiting")) {
    world.violate("a run is waiting exactly when only waits are left", `${name} is ${status}`);
  }
}

function checkAlarm(world: World, event: RunEvent): void {
  if (!world.isCalm || !("node_id" in event)) return;
  const begun = world.ledger.eventsOf(event.run_id, event.node_id).find((it) => it.type === "node.waiting");
  const lateMs = begun?.until ? Math.round((event.at - begun.until) * 1000) : 0;
  if (lateMs > LONGEST_IDLE_MS)
    world.violate("a timer does not wait for a scan", `${event.node_id} was ${lateMs} ms late`);
}

/** The time at which an event lets work go on with no further commit. */
function alarmOf(event: RunEvent): number[] {
  if (event.type === "node.retrying") return [event.retry_at * 1000];
  return event.type === "node.cancelled" ? [event.at * 1000 + HOLD_AFTER_CANCEL_MS] : [];
}

/** A lost wake-up ends no run wrongly, as the next scan makes up for it. It shows only as time spent idle. */
function checkPromptness(world: World, run: LedgerRun): void {
  if (world.runningCalls > 0 || !world.isCalm) return;
  const { nowMs } = world.timeline;
  const alarms = [...world.ledger.runs.values()].flatMap(({ events }) => events.flatMap(alarmOf));
  const idleMs = nowMs - Math.max(world.lastProgressMs, ...alarms.filter((dueMs) => dueMs <= nowMs));
  if (idleMs > LONGEST_IDLE_MS) world.violate("ready work does not wait for a scan", `${run.name} idled ${idleMs} ms`);
}
