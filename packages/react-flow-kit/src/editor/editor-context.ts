import type { EditableDefinition, HostNames, Json, JsonSchema } from "@fredica/core/model";
import { createContext, type ReactNode, useContext } from "react";
import type { UnappliedTexts } from "../form/unapplied-texts";
import type { KitClient } from "../provider/client";
import type { Recovery } from "../saving/use-recovery";
import type { CanvasView } from "./canvas/use-canvas-view";
import type { WorkflowDefinitionEditorProps } from "./editor-props";
import type { ProblemIndex } from "./problems/problem-index";
import type { TestRun } from "./running/use-test-run";
import type { Saving } from "./saving/use-saving";
import type { Selection } from "./state/edits";
import type { WorkflowStore } from "./state/workflow-store";
import type { LoadedCatalogue } from "./use-catalogue";

/** In a fork, only positions and slots can be changed. */
export type Access = "edit" | "fork" | "read";

export interface Notice {
  text: string;
  tone: "info" | "danger";
}

/** What is open around the canvas. */
export interface Layout {
  /** Undefined until the user decides: it is then open where there is room. */
  palette?: boolean;
  settings: boolean;
  problems: boolean;
  /** The nodes that show all their ports, and not only those in use. */
  ports: readonly string[];
  /** A sub-workflow that is being edited in this one's place. */
  child?: { slotId: string; definitionId?: string; start?: Json };
}

/** The slot that a workflow was opened from. */
export interface OpenedSlot {
  parentName: string;
  /** It has no output mapping, so its result is this workflow's output. */
  takesOutput: boolean;
  /** What it wants that output to be. */
  wants: JsonSchema | undefined;
}

/** All that the parts of one editor share. */
export interface Editor {
  props: WorkflowDefinitionEditorProps;
  slot: OpenedSlot | undefined;
  client: KitClient | undefined;
  store: WorkflowStore;
  definition: EditableDefinition;
  selection: Selection;
  access: Access;
  catalogue: LoadedCatalogue;
  names: HostNames;
  problems: ProblemIndex;
  /** Undefined where the host keeps the value. */
  saving: Saving | undefined;
  recovery: Recovery<EditableDefinition>;
  unapplied: UnappliedTexts;
  testRun: TestRun;
  view: CanvasView;
  layout: Layout;
  arrange(changes: Partial<Layout>): void;
  /** Shows a dialog in place of any other, or closes it. */
  show(dialog: ReactNode): void;
  notify(text: string, tone?: Notice["tone"]): void;
  confirmLeave(): Promise<boolean>;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  return useContext(EditorContext) as Editor;
}
