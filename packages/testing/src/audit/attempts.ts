import type { RunEvent, TaskNode } from "@fredica/core";
import { EFFECTS } from "../workflows/script";
import { nodeAt } from "../workflows/workflow";
import { differences, type Invariants, type ObservedNode, type ObservedRun } from "./evidence";

type TaskRules = Pick<TaskNode, "task_type" | "max_retries">;

/** The nodes that workers run. A condition counts as a task with no effects and no retry. A dry run has no effects. */
function* tasksOf({ workflow, run, nodes }: ObservedRun): Iterable<[string, ObservedNode, TaskRules]> {
  for (const [path, node] of nodes) {
    if (node.inherited) continue;
    const definition = nodeAt(workflow, path);
    if (definition.type === "CONDITION") yield [path, node, { task_type: "PURE" }];
    else if (definition.type === "TASK" && node.task_id !== null)
      yield [path, node, run.dry_run ? { ...definition, task_type: "PURE" } : definition];
  }
}

const count = (events: readonly RunEvent[], type: RunEvent["type"]): number =>
  events.filter((event) => event.type === type).length;

export const isInterruption = (event: RunEvent): boolean =>
  event.type === "node.interrupted" || ("error" in event && event.error?.code === "task_interrupted");

export const attemptInvariants: Invariants<ObservedRun> = {
  *"each call is of its own attempt on record"({ nodes, calls }) {
    const seen = new Set<string>();
    for (const { nodeId, attempt } of calls) {
      const name = `attempt ${attempt} of ${nodeId}`;
      const isRecorded = nodes.get(nodeId)?.events.some((it) => it.type === "node.started" && it.attempt === attempt);
      if (!isRecorded) yield `${name} was called, and has no node.started`;
      if (seen.has(name)) yield `${name} was called twice`;
      seen.add(name);
    }
  },

  *'a "once" task is called no more often than its retries allow'(observed) {
    for (const [path, , { task_type, max_retries = 0 }] of tasksOf(observed)) {
      const calls = observed.calls.filter(({ nodeId }) => nodeId === path).length;
      if (EFFECTS[task_type] === "once" && calls > max_retries + 1) yield `${path} was called ${calls} times`;
    }
  },

  *"attempts follow one another, and only the current one reports"(observed) {
    for (const [path, { events }] of tasksOf(observed)) {
      let [current, isRunning, dueAt] = [0, false, 0];
      for (const event of events) {
        if (event.type === "node.started") {
          if (isRunning) yield `${path} began an attempt while attempt ${current} ran`;
          if (event.at < dueAt) yield `${path} was retried ${dueAt - event.at} s early`;
          yield* differences(`the attempt of ${path}`, event.attempt, ++current);
          isRunning = true;
        }
        if (event.type === "node.retrying") dueAt = event.retry_at;
        const text = ("error" in event && event.error?.message) || ("message" in event ? event.message : "");
        const reporter = /^Scripted .* attempt (\d+)$/.exec(text)?.[1];
        if (reporter && (Number(reporter) !== current || !isRunning)) yield `${path} kept a stale report: ${text}`;
        if (event.type === "node.retrying" || event.type === "node.interrupted") isRunning = false;
      }
    }
  },

  *"retries and interruptions are counted by the task's effects"(observed) {
    for (const [path, { events, status, error }, { task_type, max_retries = 0 }] of tasksOf(observed)) {
      const isOnce = EFFECTS[task_type] === "once";
      const retries = count(events, "node.retrying");
      const lost = events.filter(isInterruption);
      const failedByLoss = status === "failed" && error?.code === "task_interrupted";
      if (retries > max_retries) yield `${path} was retried ${retries} times`;
      if (count(lost, isOnce ? "node.interrupted" : "node.retrying") > 0)
        yield `${path} was not recovered as ${task_type}`;
      if (lost.length > observed.interruptions + Number(failedByLoss))
        yield `${path} went on past limits.interruptions`;
      if (failedByLoss && lost.length <= observed.interruptions && !(isOnce && retries === max_retries)) {
        yield `${path} failed as interrupted, though it could have run again`;
      }
    }
  },

  *"nothing that a task reports is stored twice"(observed) {
    for (const [path, { events, usage }] of tasksOf(observed)) {
      const lines = events.flatMap((event) => (event.type === "node.log" ? [event.message] : []));
      if (new Set(lines).size < lines.length) yield `${path} has a log line twice`;
      const calls = observed.calls.filter(({ nodeId }) => nodeId === path).length;
      if ((usage?.calls ?? 0) > calls) yield `${path} has the usage of ${usage?.calls} calls, and had ${calls}`;
    }
  },
};
