export { MaterialRunWorkflowPanel, type MaterialRunWorkflowPanelProps } from "./material-run-workflow-panel";
export { WorkflowSelect } from "./workflow-select";
