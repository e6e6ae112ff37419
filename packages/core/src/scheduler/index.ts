export { Plan } from "./plan";
export { type Change, type RunHeader, RunState } from "./run-state";
export { Step } from "./step";
