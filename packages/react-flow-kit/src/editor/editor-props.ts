import type { Definition, DefinitionInput, HostNames, TaskType } from "@fredica/core/model";
import type { CSSProperties } from "react";

export interface WorkflowDefinitionEditorProps {
  /** The stored workflow to edit. With neither this nor `value`, it edits a new one. */
  definitionId?: string;
  /** What a new workflow starts as. */
  defaultValue?: DefinitionInput;
  /** Makes it a controlled component, which stores and runs nothing. */
  value?: DefinitionInput;
  /** Hears of each edit. What it gets may have errors, as a draft may. */
  onChange?(value: DefinitionInput): void;
  /** Default: those of the provider's client. */
  taskTypes?: readonly TaskType[];
  /** Which entries the palette offers. `name` is a task type, or CONDITION, MERGE, SUB_WORKFLOW or WAIT. */
  palette?(name: string): boolean;
  /** JSON Schemas of what the host puts behind `material`, `config`, `paths` and `secrets`, for completion. */
  names?: HostNames;
  /** Default: the provider's. */
  readOnly?: boolean;
  onSaved?(definition: Definition): void;
  /** It has moved to another stored workflow: a fork, a copy or an import. */
  onOpenDefinition?(id: string): void;
  /** Shows a run that was started here. Default: in a dialog. */
  onOpenRun?(runId: string): void;
  onDirtyChange?(isDirty: boolean): void;
  /** Adds a back button, which asks first if there are unsaved changes. */
  onClose?(): void;
  className?: string;
  style?: CSSProperties;
}

export interface WorkflowDefinitionEditorHandle {
  /** For a router: true at once if all is saved, and else once the user has saved or given up the changes. */
  confirmLeave(): Promise<boolean>;
}
