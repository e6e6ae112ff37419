import { schemaOfPorts } from "../../model/ports";
import type { Simulated } from "../../model/run";
import { sampleOf } from "../../model/sample";
import type { RunNode } from "../../scheduler/run-node";
import type { RunState } from "../../scheduler/run-state";
import type { Executor } from "../ports/executor";
import { describeExecutor } from "../records/task-catalog";

export interface StandIn {
  readonly executor: Executor;
  readonly simulated: Simulated;
}

/** A dry run calls only the executors that change nothing outside, and not even those where it has a mock. */
export function isSimulated(executor: Executor, state: RunState, node: RunNode): boolean {
  return state.header.dry_run && (executor.effects !== "none" || state.mockOf(node) !== undefined);
}

/** What is called in a simulated executor's place. The payload is checked all the same. */
export function standInFor(executor: Executor, state: RunState, node: RunNode): StandIn {
  const { type, input, output } = executor;
  const mock = state.mockOf(node);
  if (mock) return { executor: { type, input, run: () => mock.value }, simulated: "mock" };
  if (executor.dryRun) {
    return { executor: { type, input, output, run: executor.dryRun.bind(executor) }, simulated: "dry_run" };
  }
  const run = (): unknown =>
    sampleOf(describeExecutor(executor).output_schema ?? schemaOfPorts(node.spec.definition.outputs ?? []));
  return { executor: { type, input, run }, simulated: "sample" };
}
