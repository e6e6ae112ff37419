import { joinAdmits } from "../model/graph";
import type { NodeError } from "../model/run";
import { rulesOf } from "./nodes/index";
import type { RunNode } from "./run-node";
import { errorOf, firstFailure, NO_DETAIL, type Step } from "./step";

export interface Budget {
  allowsMove(): boolean;
}

/** Makes every move that needs nothing from outside, for as long as the budget allows. */
export function advance(step: Step, budget: Budget): void {
  const { state, nowMs } = step;
  const { worklist, agenda } = state;
  for (let due = agenda.firstTimer(); due && due.rank <= nowMs && budget.allowsMove(); due = agenda.firstTimer()) {
    const { onTime } = rulesOf(due.node);
    if (onTime) onTime(step, due.node);
    else step.queue(due.node);
  }
  for (let next = worklist.next(); next && budget.allowsMove(); next = worklist.next()) {
    const { node, move } = next;
    if (move === "close") close(step, node);
    else if (move === "give_up") giveUp(step, node);
    else if (move === "next_item") start(step, node.child(node.nextItem));
    else if (isAdmitted(step, node)) start(step, node);
    else skip(step, node);
  }
  const isWaiting = state.hasOnlyWaits && worklist.next() === undefined;
  if (isWaiting !== (state.status === "waiting")) {
    step.record(isWaiting ? "run.waiting" : "run.running", state.root, NO_DETAIL);
  }
}

function isAdmitted({ state }: Step, node: RunNode): boolean {
  return node.path === state.header.start_node_id || joinAdmits(node.spec.definition, node.takenEdges, node.deadEdges);
}

function start(step: Step, node: RunNode): void {
  try {
    // An attempt is checked when a worker takes it.
    if (node.role !== "attempt") step.checkRoom();
    rulesOf(node).start(step, node);
  } catch (error) {
    step.fail(node, errorOf(error));
  }
}

function skip(step: Step, node: RunNode): void {
  step.record("node.skipped", node, NO_DETAIL);
  if (node.role === "slot") for (const position of node.plan.nodes.keys()) skip(step, node.child(position));
}

/** Ends a slot, a `for_each` or the run, once nothing inside it is left to do. */
function close(step: Step, group: RunNode): void {
  const failure = firstFailure(group);
  try {
    if (failure) step.fail(group, failure.error as NodeError);
    else step.complete(group, rulesOf(group).result?.(step, group) ?? null);
  } catch (error) {
    step.fail(group, errorOf(error));
  }
}

/** No one is asked to approve what can only fail. A `for_each` that has a failed item fails with it. */
function giveUp(step: Step, slot: RunNode): void {
  for (const child of slot.children) {
    if (!child?.isActive) continue;
    const failure = step.state.handlesFailureOf(child) ? undefined : firstFailure(child);
    step.cancelInside(child);
    if (failure) step.record("node.failed", child, { error: failure.error as NodeError, handled: false });
    else step.record("node.cancelled", child, NO_DETAIL);
  }
  close(step, slot);
}
