import type { Executor, Json, NodeRecord, TaskNode } from "@fredica/core";
import { type RunWorkflowOptions, runWorkflow } from "./run-workflow";
import { afterEffects, type EarlierEffects } from "./stand-ins";

export type RunExecutorOptions = Pick<TaskNode, "max_retries" | "timeout_ms"> &
  Pick<RunWorkflowOptions, "tenantId" | "signal" | "limits" | "secrets" | "dry_run"> &
  EarlierEffects;

export interface TaskOutcome
  extends Pick<NodeRecord, "status" | "result" | "error" | "attempts" | "usage" | "effects" | "simulated"> {
  logs: string[];
  emitted: Json[];
  /** Throttled, as listeners get it. */
  progress: { progress: number; text?: string }[];
}

/**
 * Runs one task on a real engine, so its schemas, limits, retries and error codes are those of production.
 * The payload is data: nothing in it is read as a template.
 */
export async function runExecutor(
  executor: Executor,
  payload: unknown = {},
  { max_retries, timeout_ms, receipts, uncertain, ...options }: RunExecutorOptions = {},
): Promise<TaskOutcome> {
  const node: TaskNode = { id: "task", type: "TASK", task_type: executor.type, payload_tpl: "%inputs.payload%" };
  const { nodes, events } = await runWorkflow(
    { name: executor.type, nodes: [{ ...node, max_retries, timeout_ms }] },
    { ...options, executors: [afterEffects(executor, { receipts, uncertain })], inputs: { payload } },
  );
  const { status, result, error, attempts, usage, effects, simulated } = nodes[0] as NodeRecord;
  const outcome: TaskOutcome = {
    status,
    result,
    error,
    attempts,
    usage,
    effects,
    simulated,
    logs: [],
    emitted: [],
    progress: [],
  };
  for (const event of events) {
    if (event.type === "node.log") outcome.logs.push(event.message);
    if (event.type === "node.emitted") outcome.emitted.push(...event.items);
    if (event.type === "node.progress") outcome.progress.push({ progress: event.progress, text: event.text });
  }
  return outcome;
}
