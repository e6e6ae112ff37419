import type { RunEvent, WaitNode } from "@fredica/core";
import { getOwn } from "@fredica/core/internal";
import { REJECTED } from "../reference/predict";
import { childOf, nodeAt } from "../workflows/workflow";
import { ENDINGS } from "./events";
import { differences, type Invariants, type ObservedRun } from "./evidence";

/** What a run's events so far say that it is doing. */
export class Activity {
  private readonly nodes = new Map<string, "task" | "approval" | "timer">();
  private hasFailed = false;

  note(event: RunEvent): void {
    if (!("node_id" in event)) return;
    const { type, node_id } = event;
    const isAttempt = type === "node.started" && event.lease !== undefined;
    if (isAttempt || type === "node.queued" || type === "node.blocked") this.nodes.set(node_id, "task");
    if (type === "node.waiting") this.nodes.set(node_id, event.asks ? "approval" : "timer");
    if (ENDINGS.includes(type)) this.nodes.delete(node_id);
    if (type === "node.failed" && !event.handled && !/[.[]/.test(node_id)) this.hasFailed = true;
  }

  get hasOnlyWaits(): boolean {
    return this.nodes.size > 0 && ![...this.nodes.values()].includes("task");
  }

  /** It can only fail, and nothing but approvals keeps it from that. */
  get asksInVain(): boolean {
    return this.hasFailed && this.nodes.size > 0 && [...this.nodes.values()].every((kind) => kind === "approval");
  }
}

const toMs = (seconds: number): number => Math.round(seconds * 1000);

export const waitInvariants: Invariants<ObservedRun> = {
  *"a run is waiting only while nothing but waits is left"({ events }) {
    const activity = new Activity();
    let isWaiting = false;
    for (const event of events) {
      const { type, seq } = event;
      activity.note(event);
      if (type === "node.started" && event.lease !== undefined && isWaiting) yield `event ${seq} starts a task`;
      if (type === "run.waiting" && (!activity.hasOnlyWaits || activity.asksInVain)) yield `event ${seq} is ${type}`;
      if (type !== "run.waiting" && type !== "run.running") continue;
      if (isWaiting === (type === "run.waiting")) yield `event ${seq} changes nothing`;
      isWaiting = type === "run.waiting";
    }
  },

  // No generated workflow reads a verdict.
  *"only a rejection stops at an approval, and it always does"({ workflow, nodes }) {
    for (const [path, { status, result, error }] of nodes) {
      const { id, type } = nodeAt(workflow, path);
      if (type !== "WAIT") continue;
      const isNo = getOwn(result, "approved") === false;
      if (error?.code === REJECTED && !isNo) yield `${path} failed, though it was not rejected`;
      const slot = path.slice(0, Math.max(path.lastIndexOf("."), 0));
      const { edges = [] } = (slot && childOf(workflow, nodeAt(workflow, slot))) || workflow.definition;
      const isFollowed = edges.some(({ source_node_id, on_error }) => source_node_id === id && !on_error);
      if (isNo && isFollowed && status === "completed") yield `${path} was rejected, and its edges were taken`;
    }
  },

  *"no timer or timeout is early, and no answer is late"({ workflow, nodes }) {
    for (const [path, { events, status, error }] of nodes) {
      const [begun, ended] = [events.find((event) => event.type === "node.waiting"), events.at(-1)];
      if (!begun || !ended) continue;
      const { delay_ms, timeout_ms } = nodeAt(workflow, path) as WaitNode;
      const lastsMs = delay_ms ?? timeout_ms;
      const untilMs = lastsMs === undefined ? null : toMs(begun.at) + lastsMs;
      yield* differences(`the end of ${path}`, begun.until && toMs(begun.until), untilMs);
      if (untilMs === null || status === "cancelled") continue;
      const isAnswered = delay_ms === undefined && error?.code !== "wait_timeout";
      const lateByMs = toMs(ended.at) - untilMs;
      if (isAnswered === lateByMs >= 0) yield `${path} was ${status} ${lateByMs} ms from its time`;
    }
  },
};
