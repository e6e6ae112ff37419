import type { Json, JsonObject, NodeError, Usage } from "@fredica/core/model";
import type { ElementKind, Network } from "./network";

/** `waiting` means that every open step waits for a person's answer. */
export type NetworkRunStatus = "running" | "waiting" | "completed" | "failed" | "stopped";

export function hasNetworkRunEnded(status: NetworkRunStatus): boolean {
  return status !== "running" && status !== "waiting";
}

export interface NetworkRunError {
  code: "network_run_step_failed" | "network_run_step_limit" | "network_run_element_limit" | "network_run_timeout";
  message: string;
  /** The element whose step failed, or which a limit kept from running. */
  element_kind?: ElementKind;
  element_id?: string;
  /** The `seq` of the step that failed. */
  step?: number;
}

/** One run of one element's workflow. Times are Unix seconds. */
export interface NetworkStep {
  /** Counts a network run's steps from 1, in the order that they began. */
  seq: number;
  element_kind: ElementKind;
  element_id: string;
  /** The `seq` of the step whose output set it off. Null for the entry's. */
  cause: number | null;
  /** After a resume, the `seq` of the failed or cancelled step that it takes over from. */
  retry_of?: number;
  /** Its ordinary run. Null in the moment before that starts, and if it never did. */
  run_id: string | null;
  status: "running" | "waiting" | "completed" | "failed" | "cancelled";
  error: NodeError | null;
  /** Whether its output was kept, as a message or as a reply. */
  passed_on: boolean;
  /** Its reply's place in the network run's `outputs`. */
  output_index: number | null;
  created_at: number;
  completed_at: number | null;
}

export interface NetworkRunSummary {
  id: string;
  network_id: string;
  network_version: number;
  entry_id: string;
  status: NetworkRunStatus;
  /** Null unless it has failed. */
  error: NetworkRunError | null;
  dry_run: boolean;
  step_count: number;
  output_count: number;
  /** The sum over the steps that have ended. */
  usage: Usage;
  created_at: number;
  completed_at: number | null;
}

// biome-ignore lint/suspicious/noExplicitAny: `run.outputs[0].text` must compile, as it would after `JSON.parse`
type Untyped = any;

export interface NetworkRun extends NetworkRunSummary {
  /** The network as it was at the start. */
  network: Network;
  inputs: JsonObject;
  /** The entry's output. Null until there is one. */
  context: Record<string, Untyped> | null;
  /** The replies, in the order that they came. */
  outputs: Untyped[];
  steps: NetworkStep[];
}

/** What has changed since the update before. The first of a series has everything. */
export interface NetworkRunUpdate
  extends NetworkRunSummary,
    Partial<Pick<NetworkRun, "network" | "inputs" | "context">> {
  /** Rises with each change to the run. Changes that come close together may share an update. */
  seq: number;
  /** Those that are new, open or newly ended. */
  steps: NetworkStep[];
  /** The new replies, which are the last of `output_count`. */
  outputs: Json[];
}

/** The run after an update. `run` is undefined for the first. */
export function applyUpdate(run: NetworkRun | undefined, { seq: _seq, ...update }: NetworkRunUpdate): NetworkRun {
  const steps = [...(run?.steps ?? [])];
  for (const step of update.steps) steps[step.seq - 1] = step;
  const earlier = run?.outputs.slice(0, update.output_count - update.outputs.length) ?? [];
  return { ...(run as NetworkRun), ...update, steps, outputs: [...earlier, ...update.outputs] };
}
