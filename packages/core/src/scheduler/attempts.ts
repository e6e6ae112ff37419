import type { FrozenJson } from "../model/frozen-json";
import type { NodeError, Simulated } from "../model/run";
import type { Effects } from "../model/task-type";
import { rulesOf } from "./nodes/index";
import type { RunNode } from "./run-node";
import { errorOf, NO_DETAIL, type Step } from "./step";

const DEFAULT_RETRY_DELAY_MS = 1000;
const LONGEST_RETRY_DELAY_MS = 3_600_000;

export interface Failure {
  readonly kind: "failure";
  readonly error: NodeError;
  readonly retryable: boolean;
  readonly retryAfterMs?: number | undefined;
}

export interface Success {
  readonly kind: "result";
  readonly result: FrozenJson;
  readonly simulated?: Simulated;
}

export type Outcome = Success | Failure | { readonly kind: "interrupted" };

/** Puts an attempt of a ready node on record. False if the node failed instead, as its payload cannot be made. */
export function beginAttempt(
  step: Step,
  node: RunNode,
  lease: number,
  effects: Effects,
  resources?: string[],
): boolean {
  let payload: FrozenJson | null;
  try {
    step.checkRoom();
    payload = step.fitted(rulesOf(node).payload?.(step, node) ?? null);
  } catch (error) {
    step.fail(node, errorOf(error));
    return false;
  }
  const isNew = payload?.text !== node.input?.text;
  const detail = { attempt: node.attempts + 1, lease, effects };
  step.record("node.started", node, resources ? { ...detail, resources } : detail, isNew ? payload : null);
  return true;
}

/** Whether an attempt still speaks for its node: it was not cancelled, and no one took it over. */
export function isCurrent(node: RunNode, attempt: number): boolean {
  return node.lease !== undefined && node.attempts === attempt;
}

/** Gives numbers from 0 up to 1, for the jitter of a retry. */
interface Dice {
  random(): number;
}

/** Ends a node's current attempt. */
export function endAttempt(step: Step, node: RunNode, outcome: Outcome, dice: Dice): void {
  if (outcome.kind === "result") step.complete(node, outcome.result, outcome.simulated);
  else if (outcome.kind === "failure") failAttempt(step, node, outcome, dice);
  else interrupt(step, node, dice);
}

function interrupt(step: Step, node: RunNode, dice: Dice): void {
  const { interruptions } = step.host.limits;
  if (node.interruptions >= interruptions) {
    const message = `The task lost its process ${node.interruptions + 1} times, past limits.interruptions (${interruptions}). It may be what crashes the process.`;
    step.fail(node, { code: "task_interrupted", message });
  } else if (node.effects === "once") {
    const message =
      "The task's process stopped while it ran, so what it does outside may or may not have happened. Check, then resume the run.";
    failAttempt(step, node, { kind: "failure", error: { code: "task_interrupted", message }, retryable: true }, dice);
  } else {
    step.record("node.interrupted", node, NO_DETAIL);
  }
}

function failAttempt(step: Step, node: RunNode, failure: Failure, dice: Dice): void {
  const { max_retries = 0, retry_delay_ms = DEFAULT_RETRY_DELAY_MS } = node.spec.definition;
  if (!failure.retryable || node.retries >= max_retries) {
    step.fail(node, failure.error);
    return;
  }
  // Jitter only adds, so a retry never comes sooner than the node asks.
  const backoff = retry_delay_ms * 2 ** Math.min(node.retries, 40) * (1 + dice.random() / 4);
  const delay = Math.max(
    Math.min(backoff, Math.max(retry_delay_ms, LONGEST_RETRY_DELAY_MS)),
    failure.retryAfterMs ?? 0,
  );
  const dueMs = Math.min(Math.ceil(step.nowMs + delay), Number.MAX_SAFE_INTEGER);
  step.record("node.retrying", node, { error: failure.error, retry_at: dueMs / 1000 });
}
