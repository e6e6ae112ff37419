export { RunBadges } from "./run-badges";
export { WorkflowRunViewer, type WorkflowRunViewerProps } from "./workflow-run-viewer";
