import type { Lateness } from "../model/events";
import type { FrozenJson } from "../model/frozen-json";
import type { Usage } from "../model/run";
import type { RunNode } from "./run-node";
import type { Step } from "./step";

// What an attempt did or spent outside is a fact, even if the attempt has timed out, lost its lease or outlived its run.

const LATE_RESULT = "late result of attempt ";

export const lateResultKey = (attempt: number): string => LATE_RESULT + attempt;

function latenessOf({ state }: Step): Lateness {
  return state.root.isActive ? {} : { late: true };
}

/** With no receipt, the effect did not happen. */
export function settleEffect(step: Step, node: RunNode, key: string, receipt: FrozenJson | null): void {
  step.record("node.effect_settled", node, { key, happened: receipt !== null, ...latenessOf(step) }, null, receipt);
}

export function recordUsage(step: Step, node: RunNode, usage: Usage): void {
  step.record("node.usage", node, { usage, ...latenessOf(step) });
}

/** A result that came too late to count may be all that tells of a charge, unless its task keeps receipts. */
export function keepLateResult(step: Step, node: RunNode, attempt: number, result: FrozenJson): void {
  const hasReceipts = [...(node.ledger?.keys() ?? [])].some((key) => !key.startsWith(LATE_RESULT));
  if (!hasReceipts) settleEffect(step, node, lateResultKey(attempt), result);
}
