import { llmAnalysis } from "./analysis/definition";
import type { SystemDefinition } from "./graph";
import { videoPipeline } from "./pipeline/definition";
import { videoSource } from "./pipeline/source-definition";
import { videoText } from "./pipeline/text-definition";

/** For the engine's `systemDefinitions`. They need the media pack, the LLM pack and `workflowExecutors()`. */
export const systemDefinitions: readonly SystemDefinition[] = [videoPipeline, videoSource, videoText, llmAnalysis];
