import type { Executor } from "@fredica/core";
import { FileRoots, perTenant, type Root, refusingSecrets } from "@fredica/file-roots";
import { planSummary } from "./analysis/plan-summary";
import { batchSubtitles, checkSubtitles, finishSubtitles } from "./analysis/subtitles";
import { finishSummary, groupSummaries } from "./analysis/summaries";
import { planVideo } from "./pipeline/plan-video";
import { saveTranscript } from "./pipeline/save-transcript";
import { writeReport } from "./pipeline/write-report";

export interface WorkflowOptions {
  /** The same list as the media pack's `roots`. */
  roots: readonly Root[];
}

/** The small steps that the built-in workflows need beside the media and LLM packs. */
export function workflowExecutors(options: WorkflowOptions): Executor[] {
  return perTenant(new FileRoots(options?.roots), (roots) => [
    planVideo(roots),
    saveTranscript(roots),
    writeReport(roots),
    planSummary,
    groupSummaries,
    finishSummary,
    batchSubtitles,
    checkSubtitles,
    finishSubtitles,
  ]).map((executor) => refusingSecrets(executor));
}
