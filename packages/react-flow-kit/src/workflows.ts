export { WorkflowDefListPage, type WorkflowDefListPageProps } from "./definition-list/workflow-def-list-page";
export type { WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps } from "./editor/editor-props";
export { WorkflowDefinitionEditor } from "./editor/workflow-definition-editor";
export type { FieldRenderer, FieldRendererProps } from "./form/field-renderer";
export type { KitClient } from "./provider/client";
export {
  FredicaProvider,
  type FredicaProviderProps,
  type KitSettings,
  type Locale,
  type Theme,
} from "./provider/fredica-provider";
export { WorkflowRunViewer, type WorkflowRunViewerProps } from "./run-viewer/workflow-run-viewer";
export { forgetUnsavedWork } from "./saving/backups";
export {
  MaterialRunWorkflowPanel,
  type MaterialRunWorkflowPanelProps,
} from "./start-panel/material-run-workflow-panel";
