import type { Json, JsonObject } from "./json";

export const RUN_STATUSES = ["pending", "running", "waiting", "completed", "failed", "cancelled"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];
export type NodeStatus = RunStatus | "skipped";

export function hasEnded(status: NodeStatus): boolean {
  return status !== "pending" && status !== "running" && status !== "waiting";
}

/** It has ended, and a resume would have something to do. */
export function hasWorkLeft({ status, target_node_id }: RunSummary): boolean {
  return hasEnded(status) && (status !== "completed" || target_node_id !== null);
}

export interface NodeError {
  code: string;
  message: string;
}

export interface RunError extends NodeError {
  /** The top-level node that failed, or null when it was the workflow's `output`. */
  node_id: string | null;
  /** Where it began, if that is inside the node: `slot[3].inner`. */
  origin?: string;
}

/** Amounts that executors report, such as `{ input_tokens: 120 }`. */
export type Usage = Record<string, number>;

/** A run without its data, as lists give it. Times are Unix seconds. */
export interface RunSummary {
  id: string;
  tenant_id: string | null;
  workflow_def_id: string;
  workflow_def_ver: number;
  material_id: string | null;
  status: RunStatus;
  error: RunError | null;
  target_node_id: string | null;
  start_node_id: string | null;
  from_run_id: string | null;
  priority: number;
  business_date: string;
  /** The schedule that started it, or that started the run which it resumes. */
  schedule_id: string | null;
  dry_run: boolean;
  total_nodes: number;
  done_nodes: number;
  created_at: number;
  completed_at: number | null;
}

/** Results have the types that their executors gave them, which only the caller knows. */
// biome-ignore lint/suspicious/noExplicitAny: `run.context.greet.text` must compile, as it would after `JSON.parse`
type Untyped = any;

export interface Run extends RunSummary {
  inputs: JsonObject;
  material: JsonObject | null;
  /** The results of the top-level nodes, by id. */
  context: Record<string, Untyped>;
  output: Untyped;
  usage: Usage;
  /** A record for each node that was reached, in the definition's order. */
  nodes: NodeRecord[];
}

/** Where a dry run got a result that no real call gave: `mocks`, the executor's `dryRun`, or its output schema. */
export type Simulated = "mock" | "dry_run" | "sample";

/** One call of `task.once`. It is uncertain from its beginning until it is confirmed. */
export interface EffectRecord {
  key: string;
  status: "confirmed" | "uncertain";
  receipt: Untyped;
}

export interface NodeRecord {
  id: string;
  /** The node's full path, such as `slot[3].inner`. */
  node_def_id: string;
  /** Null unless the node is a task. */
  task_id: string | null;
  status: NodeStatus;
  attempts: number;
  /** A task's payload, what a WAIT asks, a slot's inputs, or the elements of a `for_each`. */
  payload: Json;
  result: Untyped;
  /** Between retries, the error of the last attempt. */
  error: NodeError | null;
  /** From 0 to 1. While a task runs, only its own process knows it. */
  progress: number | null;
  usage: Usage | null;
  inherited: boolean;
  simulated: Simulated | null;
  effects: EffectRecord[];
  created_at: number;
  started_at: number | null;
  completed_at: number | null;
}
