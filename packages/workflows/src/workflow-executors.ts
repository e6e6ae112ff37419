import { type Executor, FredicaError, type WorkflowEngine } from "@fredica/core";
import { FileRoots, type Root } from "@fredica/file-roots";
import { planSummary } from "./analysis/plan-summary";
import { batchSubtitles, checkSubtitles, finishSubtitles } from "./analysis/subtitles";
import { finishSummary, groupSummaries } from "./analysis/summaries";
import { planVideo } from "./pipeline/plan-video";
import { saveTranscript } from "./pipeline/save-transcript";
import { writeReport } from "./pipeline/write-report";

export interface WorkflowOptions {
  /** The same list as the media pack's `roots`. */
  roots: readonly Root[];
  /** Gives the engine that runs these, so that a fork whose slot needs no model is analysed on a host that has none. */
  engine?: () => WorkflowEngine;
}

/** The small steps that the built-in workflows need beside the media and LLM packs. */
export function workflowExecutors(options: WorkflowOptions): Executor[] {
  const roots = new FileRoots(options?.roots);
  if (options.engine !== undefined && typeof options.engine !== "function") {
    throw new FredicaError("invalid_options", "`engine` must be a function, as in `engine: () => engine`.");
  }
  return [
    planVideo(roots, options.engine),
    saveTranscript(roots),
    writeReport(roots),
    planSummary,
    groupSummaries,
    finishSummary,
    batchSubtitles,
    checkSubtitles,
    finishSubtitles,
  ];
}
