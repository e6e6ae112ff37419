import { attemptInvariants } from "./attempts";
import { dryRunInvariants } from "./dry-runs";
import { effectInvariants } from "./effects";
import { eventInvariants } from "./events";
import { observe, type RunEvidence, type Violation, violationsOf } from "./evidence";
import { outcomeInvariants } from "./outcome";
import { waitInvariants } from "./waits";

export const RUN_INVARIANTS = {
  ...eventInvariants,
  ...attemptInvariants,
  ...waitInvariants,
  ...effectInvariants,
  ...dryRunInvariants,
  ...outcomeInvariants,
};

/** Holds a run of a generated workflow to the reference model and to the rules that no crash may break. */
export function auditRun(evidence: RunEvidence): Violation[] {
  return violationsOf(RUN_INVARIANTS, observe(evidence));
}
