import type { Definition, DefinitionInput, EditableDefinition } from "@fredica/core/model";
import {
  type ComponentType,
  type ReactNode,
  type Ref,
  useCallback,
  useImperativeHandle,
  useState,
  useSyncExternalStore,
} from "react";
import { UnappliedTexts } from "../form/unapplied-texts";
import { TaskTypesContext } from "../graph/task-types";
import { useKit } from "../provider/fredica-provider";
import { useLeaveGuard } from "../saving/use-leave-guard";
import { useRecovery } from "../saving/use-recovery";
import { FaultBoundary } from "../ui/fault-boundary";
import { ErrorNotice } from "../ui/feedback";
import { useCanvasView } from "./canvas/use-canvas-view";
import { type Access, type Editor, EditorContext, type Layout, type Notice, type OpenedSlot } from "./editor-context";
import { EditorFrame } from "./editor-frame";
import type { WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps } from "./editor-props";
import { useProblems } from "./problems/use-problems";
import { useTestRun } from "./running/use-test-run";
import { useSaving } from "./saving/use-saving";
import { findNode, updateNode } from "./state/edits";
import { WorkflowStore } from "./state/workflow-store";
import { useCatalogue } from "./use-catalogue";
import { useControlledValue } from "./use-controlled-value";
import { useDialog } from "./use-dialog";
import { useHostNames } from "./use-host-names";

export interface NestedProps extends WorkflowDefinitionEditorProps {
  handle?: Ref<WorkflowDefinitionEditorHandle>;
  slot?: OpenedSlot;
}

interface WorkbenchProps extends NestedProps {
  stored: Definition | undefined;
  initial: EditableDefinition;
  ChildEditor: ComponentType<NestedProps>;
}

function accessOf(readOnly: boolean, source: Partial<Definition> | undefined): Access {
  if (readOnly || source?.source_type === "system") return "read";
  return source?.source_type === "system_fork" ? "fork" : "edit";
}

/** Holds the state of one editor, and hands it to its parts. */
export function Workbench({ stored, initial, handle, slot, ChildEditor, ...props }: WorkbenchProps): ReactNode {
  const kit = useKit();
  const { client } = kit;
  const [store] = useState(() => new WorkflowStore(initial));
  const { history, selection } = useSyncExternalStore(store.subscribe, store.getState, store.getState);
  const definition = history.present;
  const valueError = useControlledValue(store, props);
  const [unapplied] = useState(() => new UnappliedTexts());
  const saving = useSaving(props.value ? undefined : client, stored, definition, unapplied, props.onSaved);
  const source = saving?.stored ?? (props.value as Partial<Definition> | undefined);
  const readOnly = props.readOnly ?? kit.readOnly;
  const access = accessOf(readOnly || (!!props.value && !props.onChange), source);

  const catalogue = useCatalogue(client, definition, props.taskTypes);
  const names = useHostNames(client, props.names, !!client && access === "edit" && selection.nodes.length > 0);
  const problems = useProblems(client, definition, source, catalogue, access !== "read");
  const testRun = useTestRun(client);
  const view = useCanvasView();
  const [layout, setLayout] = useState<Layout>({ settings: false, problems: false, ports: [] });
  const arrange = useCallback((changes: Partial<Layout>) => setLayout((before) => ({ ...before, ...changes })), []);
  const [dialog, show] = useDialog(view);
  const [notice, setNotice] = useState<Notice>();
  const notify = useCallback((text: string, tone: Notice["tone"] = "info") => setNotice({ text, tone }), []);

  const recovery = useRecovery("workflow", access === "read" ? undefined : saving, definition);
  const unsaved = saving && { ...saving, discard: recovery.discard, save: () => saving.saver.save(store.definition) };
  const { confirmLeave, child, question } = useLeaveGuard(unsaved, props.onDirtyChange);
  useImperativeHandle(handle, () => ({ confirmLeave }), [confirmLeave]);

  const editor: Editor = {
    ...{
      props: { ...props, readOnly },
      slot,
      client,
      store,
      definition,
      selection,
      access,
      catalogue,
      names,
      problems,
    },
    ...{ saving, recovery, unapplied, testRun, view, layout, arrange, show, notify, confirmLeave },
  };

  const opened = layout.child;
  const openedNode = findNode(definition, opened?.slotId);
  const takesOutput = openedNode?.output_mapping === undefined;
  const fillSlot = (id: string): void => {
    if (openedNode && access !== "read" && !openedNode.locked)
      store.edit((before) => updateNode(before, openedNode.id, { sub_def_id: id }));
  };
  const closeChild = (): void => {
    arrange({ child: undefined });
    requestAnimationFrame(view.focus);
  };

  if (valueError) {
    return (
      <div className="fr-editor-failure">
        <ErrorNotice error={valueError} />
      </div>
    );
  }
  return (
    <EditorContext.Provider value={editor}>
      <TaskTypesContext.Provider value={catalogue.taskTypes}>
        <EditorFrame hidden={!!opened} notice={notice} onNoticeEnd={setNotice} />
        <FaultBoundary resetKey={dialog}>{dialog}</FaultBoundary>
        {question}
        {opened && (
          <ChildEditor
            {...{ taskTypes: props.taskTypes, palette: props.palette, names: props.names, readOnly, ...child }}
            definitionId={opened.definitionId}
            defaultValue={opened.start as DefinitionInput | undefined}
            slot={{ parentName: definition.name, takesOutput, wants: takesOutput ? openedNode?.wants : undefined }}
            onSaved={({ id }) => fillSlot(id)}
            onClose={closeChild}
          />
        )}
      </TaskTypesContext.Provider>
    </EditorContext.Provider>
  );
}
