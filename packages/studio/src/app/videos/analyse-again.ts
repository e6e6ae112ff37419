import type { RunSummary } from "@fredica/core/model";
import { client } from "../client";

/** Starts at the slot, which keeps the transcript. Gives the new run's id. */
export async function analyseAgain(run: RunSummary, workflow_def_id = run.workflow_def_id): Promise<string> {
  return (await client.runs.start({ workflow_def_id, from_run_id: run.id, start_node_id: "ai_analysis" })).id;
}
