import { FredicaError, messageOf, TaskError } from "../model/errors";
import type { StoredEventDetails, StoredEventType } from "../model/events";
import type { FrozenJson } from "../model/frozen-json";
import { joinAdmits } from "../model/graph";
import { limitExceeded } from "../model/limits";
import type { NodeError, Simulated } from "../model/run";
import { type HostValues, NodeScope } from "./node-scope";
import {
  admitInputs,
  EMPTY_OBJECT,
  freezeElements,
  freezeInputs,
  freezePayload,
  freezeResult,
  renderPayload,
} from "./payload";
import type { RunNode } from "./run-node";
import type { Change, RunState } from "./run-state";
import { beginWait, endWait } from "./waits";

export const NO_DETAIL = Object.freeze({});

export interface Budget {
  allowsMove(): boolean;
}

/** The rules by which a run advances. One step gathers the changes that go into one transaction. */
export class Step {
  private readonly changes: Change[] = [];
  /** In Unix seconds. */
  readonly at: number;

  constructor(
    readonly state: RunState,
    readonly host: HostValues,
    readonly nowMs: number,
  ) {
    this.at = nowMs / 1000;
  }

  record<Type extends StoredEventType>(
    type: Type,
    node: RunNode,
    detail: StoredEventDetails[Type],
    input: FrozenJson | null = null,
    output: FrozenJson | null = null,
  ): void {
    const change = { type, node, at: this.at, detail, input, output } as Change;
    this.state.apply(change);
    this.changes.push(change);
  }

  /** The changes to store. A node that left the queue within the step need not be said to have joined it. */
  finish(): Change[] {
    return this.changes.filter(({ type, node }) => type !== "node.queued" || node.isReady);
  }

  /** Makes every move that needs nothing from outside, for as long as the budget allows. */
  advance(budget: Budget): void {
    const { worklist, agenda } = this.state;
    for (
      let timer = agenda.firstTimer();
      timer && timer.rank <= this.nowMs && budget.allowsMove();
      timer = agenda.firstTimer()
    ) {
      if (timer.node.kind === "wait") endWait(this, timer.node);
      else this.record("node.queued", timer.node, NO_DETAIL);
    }
    for (let next = worklist.next(); next && budget.allowsMove(); next = worklist.next()) {
      const { node, move } = next;
      if (move === "close") this.close(node);
      else if (move === "give_up") this.giveUp(node);
      else if (move === "next_item") this.activate(node.child(node.nextItem));
      else if (this.isAdmitted(node)) this.activate(node);
      else this.skip(node);
    }
    this.noteWaiting();
  }

  /** Ends the run, unless it has ended: the first terminal status stands. */
  cancel(): void {
    const { root } = this.state;
    if (!root.isActive) return;
    this.cancelInside(root);
    this.record("run.cancelled", root, NO_DETAIL);
  }

  complete(node: RunNode, result: FrozenJson | null, simulated?: Simulated): void {
    this.record(
      node.parent ? "node.completed" : "run.completed",
      node,
      simulated ? { simulated } : NO_DETAIL,
      null,
      result,
    );
  }

  fail(node: RunNode, error: NodeError): void {
    const { parent } = node;
    if (!parent) {
      this.record("run.failed", node, { error: { ...error, ...placeOfFailure(node) } });
      return;
    }
    const handled = this.state.handlesFailureOf(node);
    this.record("node.failed", node, { error, handled });
    if (!handled && parent.kind === "slot" && parent.plan.definition.fail_fast) {
      this.cancelInside(parent);
      this.fail(parent, error);
    }
  }

  /** Nothing more begins in a run that has grown too large. What is running may finish, and is kept. */
  checkRoom(): void {
    const { limits } = this.host;
    if (this.state.bytes > limits.runBytes) throw limitExceeded("The run has grown too large", "runBytes", limits);
  }

  scopeOf(node: RunNode): NodeScope {
    return new NodeScope(this.state, this.host, node.frame, node);
  }

  private noteWaiting(): void {
    const { state } = this;
    const isWaiting = state.hasOnlyWaits && state.worklist.next() === undefined;
    if (isWaiting === (state.status === "waiting")) return;
    this.record(isWaiting ? "run.waiting" : "run.running", state.root, NO_DETAIL);
  }

  private isAdmitted(node: RunNode): boolean {
    const isStartNode = node.path === this.state.header.start_node_id;
    return isStartNode || joinAdmits(node.spec.definition, node.takenEdges, node.deadEdges);
  }

  private activate(node: RunNode): void {
    if (node.kind === "task" || node.kind === "condition") {
      this.record("node.queued", node, NO_DETAIL);
      return;
    }
    const scope = this.scopeOf(node);
    const { limits } = this.host;
    let value: FrozenJson;
    try {
      this.checkRoom();
      if (node.kind === "merge") value = freezeResult(() => renderPayload(node, scope), limits);
      else if (node.kind === "wait") value = freezePayload(node, scope);
      else if (node.kind === "slot")
        value = admitInputs(freezeInputs(renderPayload(node, scope), limits), node.plan, limits);
      else value = node.input ?? freezeElements(node, scope);
    } catch (error) {
      this.fail(node, errorOf(error));
      return;
    }
    if (node.kind === "merge") this.complete(node, value);
    else if (node.kind === "wait") beginWait(this, node, value);
    else {
      const detail = node.kind === "each" ? { items: (value.value as unknown[]).length } : NO_DETAIL;
      this.record("node.started", node, detail, value === node.input ? null : value);
    }
  }

  private skip(node: RunNode): void {
    this.record("node.skipped", node, NO_DETAIL);
    if (node.kind !== "slot") return;
    for (const position of node.plan.nodes.keys()) this.skip(node.child(position));
  }

  /** Ends a slot, a `for_each` or the run, once nothing inside it is left to do. */
  private close(group: RunNode): void {
    const failure = firstFailure(group);
    if (failure) {
      this.fail(group, failure.error as NodeError);
      return;
    }
    let result: FrozenJson | null = null;
    try {
      if (group.kind === "slot") result = this.resultOfSlot(group);
    } catch (thrown) {
      const error = errorOf(thrown);
      const stoppedEarly = !group.parent && this.state.header.target_node_id !== null;
      if (!stoppedEarly || error.code !== "template_unresolved") {
        this.fail(group, error);
        return;
      }
    }
    this.complete(group, result);
  }

  /** No one is asked to approve what can only fail. A `for_each` that has a failed item fails with it. */
  private giveUp(slot: RunNode): void {
    for (const child of slot.children) {
      if (!child?.isActive) continue;
      const failure = this.state.handlesFailureOf(child) ? undefined : firstFailure(child);
      this.cancelInside(child);
      if (failure) this.record("node.failed", child, { error: failure.error as NodeError, handled: false });
      else this.record("node.cancelled", child, NO_DETAIL);
    }
    this.close(slot);
  }

  private resultOfSlot(slot: RunNode): FrozenJson | null {
    const { outputMapping } = slot.spec;
    const template = outputMapping ?? slot.plan.output;
    if (!template) return slot.parent ? EMPTY_OBJECT : null;
    const scope = outputMapping ? this.scopeOf(slot) : new NodeScope(this.state, this.host, slot, undefined);
    return freezeResult(() => template.render(scope), this.host.limits);
  }

  private cancelInside(group: RunNode): void {
    for (const child of group.children) {
      if (!child?.isActive) continue;
      this.cancelInside(child);
      this.record("node.cancelled", child, NO_DETAIL);
    }
  }
}

/** The first in the definition, so that it does not depend on which failed sooner. */
function firstFailure(group: RunNode): RunNode | undefined {
  if (group.failedChildren === 0) return undefined;
  return group.children.find((child) => child?.status === "failed" && !child.handled);
}

function placeOfFailure(root: RunNode): { node_id: string | null; origin?: string } {
  const top = firstFailure(root);
  if (!top) return { node_id: null };
  let origin = top;
  for (let inner = firstFailure(top); inner; inner = firstFailure(inner)) origin = inner;
  return origin === top ? { node_id: top.path } : { node_id: top.path, origin: origin.path };
}

/** A node's error for what the engine itself threw on its behalf. */
export function errorOf(thrown: unknown): NodeError {
  const hasCode = thrown instanceof TaskError || thrown instanceof FredicaError;
  return { code: hasCode ? thrown.code : "task_failed", message: messageOf(thrown) };
}
