import { type Action, useAction, useRefresh } from "@fredica/react-flow-kit/ui";
import { PIPELINE_ID, type Video } from "../../video";
import { client } from "../client";

export interface Analysis {
  workflow_def_id: string;
  /** "" for the default. */
  model_id: string;
}

/** A workflow can take up a run of its own, or one of the pipeline that it is a fork of. */
export function runToTakeUp({ runs }: Video, workflowId: string): string | undefined {
  return runs.find(({ workflow_def_id }) => [PIPELINE_ID, workflowId].includes(workflow_def_id))?.id;
}

/** Starts at the slot, which keeps the transcript. A video that has none yet starts where its model is looked up. */
export function useAnalyse(video: Video, onStarted?: () => void): Action<Analysis> {
  const refresh = useRefresh();
  return useAction(async ({ workflow_def_id, model_id }) => {
    const { model_id: _earlier, ...inputs } = video.inputs;
    await client.runs
      .start({
        workflow_def_id,
        from_run_id: runToTakeUp(video, workflow_def_id),
        start_node_id: video.segments.length > 0 ? "ai_analysis" : "model",
        inputs: { ...inputs, ...(model_id && { model_id }) },
        // Only one analysis can follow the run that this page shows, however many tabs show it.
        request_id: `analyse-after/${video.run.id}/${video.runs.length}`,
      })
      .catch((error: { code?: string }) => {
        if (error.code !== "idempotency_conflict" && error.code !== "already_resumed") throw error;
      });
    await refresh("videos");
    onStarted?.();
  });
}
