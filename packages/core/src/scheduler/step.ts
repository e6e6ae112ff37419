import { FredicaError, messageOf, TaskError } from "../model/errors";
import type { StoredEventDetails, StoredEventType } from "../model/events";
import type { FrozenJson } from "../model/frozen-json";
import { limitExceeded, outOfMemory } from "../model/limits";
import type { NodeError, Simulated } from "../model/run";
import { type HostValues, NodeScope } from "./node-scope";
import type { RunNode } from "./run-node";
import type { Change, RunState } from "./run-state";

export const NO_DETAIL = Object.freeze({});
/** No `on_error` edge handles this failure, as a fallback that was drawn for a timeout may lead to what was refused. */
export const REJECTED = "approval_rejected";

/** The changes to one run that go into one transaction, and the ways to end a node that every kind shares. */
export class Step {
  private readonly changes: Change[] = [];
  /** In Unix seconds. */
  readonly at: number;

  constructor(
    readonly state: RunState,
    readonly host: HostValues,
    readonly nowMs: number,
    /** The memory past which the run begins nothing more. */
    private readonly room = host.limits.memoryBytes / 2,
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

  /** Ends the run, unless it has ended: the first terminal status stands. */
  cancel(): void {
    const { root } = this.state;
    if (!root.isActive) return;
    this.cancelInside(root);
    this.record("run.cancelled", root, NO_DETAIL);
  }

  queue(node: RunNode): void {
    this.record("node.queued", node, NO_DETAIL);
  }

  complete(node: RunNode, result: FrozenJson | null, simulated?: Simulated): void {
    const refusal = this.whyNoRoom(result);
    if (refusal) {
      this.fail(node, { code: "result_too_large", message: refusal.message });
      return;
    }
    this.record(
      node.parent ? "node.completed" : "run.completed",
      node,
      simulated ? { simulated } : NO_DETAIL,
      null,
      result,
    );
  }

  fail(node: RunNode, error: NodeError, output: FrozenJson | null = null): void {
    const { parent } = node;
    if (!parent) {
      this.record("run.failed", node, { error: { ...error, ...placeOfFailure(node) } });
      return;
    }
    const handled = error.code !== REJECTED && this.state.handlesFailureOf(node);
    this.record("node.failed", node, { error, handled }, null, output);
    if (!handled && parent.role === "slot" && parent.plan.definition.fail_fast) {
      this.cancelInside(parent);
      this.fail(parent, error);
    }
  }

  /** Nothing more begins in a run that has grown too large. What is running may finish, and is kept. */
  checkRoom(): void {
    const { limits } = this.host;
    if (this.state.bytes > limits.runBytes) throw limitExceeded("The run has grown too large", "runBytes", limits);
    if (this.state.memory > this.room) throw outOfMemory("The run takes about", this.state.memory, limits);
  }

  /** Why the process could not hold the run with one more value. It is asked before the value is parsed or stored. */
  whyNoRoom(value: FrozenJson | null, room = this.host.limits.memoryBytes): FredicaError | undefined {
    const { limits } = this.host;
    const memory = value ? this.state.memory + value.memory : 0;
    return memory > room ? outOfMemory("The run would take about", memory, limits) : undefined;
  }

  /** Gives a value that begins something, or throws. It gets less room than a result, for which the work is done. */
  fitted<Value extends FrozenJson | null>(value: Value): Value {
    const refusal = this.whyNoRoom(value, this.room);
    if (refusal) throw refusal;
    return value;
  }

  scopeOf(node: RunNode): NodeScope {
    return new NodeScope(this.state, this.host, node.frame, node);
  }

  cancelInside(group: RunNode): void {
    for (const child of group.children) {
      if (!child?.isActive) continue;
      this.cancelInside(child);
      this.record("node.cancelled", child, NO_DETAIL);
    }
  }
}

/** The first in the definition, so that it does not depend on which failed sooner. A rejection comes before all. */
export function firstFailure(group: RunNode): RunNode | undefined {
  if (group.failedChildren === 0) return undefined;
  const failed = group.children.filter((child) => child?.status === "failed" && !child.handled);
  return failed.find((child) => child?.error?.code === REJECTED) ?? failed[0];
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
