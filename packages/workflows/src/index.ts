export { llmAnalysis } from "./analysis/definition";
export type { Analysis } from "./pipeline/analysis-contract";
export { videoPipeline } from "./pipeline/definition";
export { videoSource } from "./pipeline/source-definition";
export { videoText } from "./pipeline/text-definition";
export { systemDefinitions } from "./system-definitions";
export { type WorkflowOptions, workflowExecutors } from "./workflow-executors";
