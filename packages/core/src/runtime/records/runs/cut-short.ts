import type { RunNode } from "../../../scheduler/run-node";
import type { RunState } from "../../../scheduler/run-state";
import type { RunLoader } from "./run-loader";

/** The "once" tasks that lost an attempt to a crash, a stop or a cancel, in a run or in those that it resumes. */
export async function cutShortIn(run: RunState, loader: RunLoader): Promise<string[]> {
  const { lineage_id, from_run_id } = run.header;
  const resumed = lineage_id && from_run_id ? await loader.load(from_run_id) : undefined;
  return [...new Set([...(resumed ? await cutShortIn(resumed, loader) : []), ...cutShortBelow(run.root)])];
}

function cutShortBelow(node: RunNode): string[] {
  if (node.role !== "attempt") return node.children.flatMap((child) => (child ? cutShortBelow(child) : []));
  // Each attempt that failed by itself has used a retry.
  const wasRunning = node.status === "cancelled" && node.attempts > node.retries;
  const wasCut = wasRunning || node.interruptions > 0 || node.error?.code === "task_interrupted";
  return wasCut && node.effects === "once" ? [node.path] : [];
}
