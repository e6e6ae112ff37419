export type { WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps } from "./editor-props";
export { WorkflowDefinitionEditor } from "./workflow-definition-editor";
