// The rules by which a run advances, with no store, clock or executor.

export { FrozenJson } from "../model/frozen-json";
export { beginAttempt, endAttempt, type Outcome } from "./attempts";
export { answerWait } from "./nodes/wait";
export type { Plan } from "./plan";
export type { RunNode } from "./run-node";
export type { Change, RunState } from "./run-state";
export type { Step } from "./step";
export { newRun, planOf, transition } from "./transition";
