import { type ConditionEvaluator, type TaskContext, TaskError } from "@fredica/core";
import { evaluate, type Failure } from "../reference/expressions";
import type { Stage } from "../workflows/script";
import { nodeAt } from "../workflows/workflow";
import { LONGEST_TASK_MS } from "./scenario";
import { readSecret } from "./secrets";
import { sendOnce } from "./sending";
import type { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

const DURATIONS_MS = [0, 5, 5, 40, 40, 200, LONGEST_TASK_MS];
/** How long a healthy process may take to hear that a task is no longer wanted. */
const ABORT_WITHIN_MS = 600;

/** Where one process's scripted tasks run. Each takes a random time, and some ignore their signal. */
export function stageFor(world: World, process: VirtualProcess, concurrency: number): Stage {
  const { dice, ledger } = world;
  const running = new Set<TaskContext>();
  return async (task, payload) => {
    const { runId, nodeId, attempt, idempotencyKey, signal } = task;
    const name = `${world.nameOf(runId)} ${nodeId} #${attempt}`;
    world.calls.push({ runId, nodeId, attempt, idempotencyKey });
    world.tell(`${process.name} calls ${name}`);

    const events = ledger.eventsOf(runId, nodeId);
    const start = ledger.startOf(task);
    if (!start) world.violate("each call is on record first", name);
    else if (!ledger.liveLeases.has(start.lease ?? 0))
      world.violate("no call begins under a lease that has ended", name);
    if (task.tenantId !== ledger.runs.get(runId)?.tenantId) world.violate("a task is told its run's tenant", name);
    running.add(task);
    world.runningCalls++;
    const busy = [...running].filter((other) => !other.signal.aborted).length;
    if (busy > concurrency) world.violate("concurrency holds", `${process.name} runs ${busy} tasks`);

    if (dice.oneIn(3)) {
      task.log(`Scripted line of attempt ${attempt}`);
      task.recordUsage({ calls: 1 });
      task.progress(0.5);
    }
    const errands = Promise.allSettled([
      payload.sends && sendOnce(world, process, task),
      world.scenario.hasSecrets && readSecret(world, task),
    ]);
    await new Promise<void>((resolve) => {
      process.after(dice.upTo(dice.among(DURATIONS_MS)), resolve);
      if (!dice.oneIn(4)) signal.addEventListener("abort", () => resolve());
    });
    // The store may take any time, so a task with a timeout leaves its errands running.
    const [sent] = "timeout_ms" in nodeAt(world.scenario.workflow, nodeId) ? [] : await errands;
    running.delete(task);
    world.runningCalls--;
    world.lastProgressMs = world.timeline.nowMs;

    const cancel = ledger.eventsOf(runId, nodeId).find(({ type }) => type === "node.cancelled");
    if (
      cancel &&
      !signal.aborted &&
      !process.isDisturbed &&
      world.timeline.nowMs > cancel.at * 1000 + ABORT_WITHIN_MS
    ) {
      world.violate("a cancel aborts the running tasks", name);
    }
    if (sent?.status === "rejected") throw sent.reason;
    const retries = events.filter(({ type, seq }) => type === "node.retrying" && seq < (start?.seq ?? 0)).length;
    return { retries, isFirstRun: ledger.isFirst(runId) };
  };
}

/** Stands in for the sandbox, whose threads cannot run on virtual time. */
export function conditionsFor({ dice }: World, process: VirtualProcess): ConditionEvaluator {
  return {
    async evaluate({ expression, scope }) {
      await process.sleep(dice.upTo(5));
      try {
        return evaluate(expression, JSON.parse(scope));
      } catch (failure) {
        throw new TaskError((failure as Failure).code, "The condition failed.", { retryable: false });
      }
    },
    close: async () => {},
  };
}
