import {
  WorkflowDefinitionEditor,
  type WorkflowDefinitionEditorHandle,
  WorkflowDefListPage,
} from "@fredica/react-flow-kit";
import { type ReactNode, useRef } from "react";
import { useLocation } from "wouter";
import { pathOf } from "../paths";
import { useLeaveGuard } from "../shell/guarded-location";
import { useAddressField } from "../use-address-field";

export function WorkflowsPage(): ReactNode {
  const [, navigate] = useLocation();
  const search = useAddressField("search");
  const rows = useAddressField("shown");
  return (
    <WorkflowDefListPage
      view={{ search: search.value, rows: Number(rows.value) || undefined }}
      onViewChange={(view) =>
        view.search === search.value ? rows.onChange(String(view.rows)) : search.onChange(view.search)
      }
      onCreate={() => navigate("/editor")}
      onOpen={(id) => navigate(pathOf("editor", id))}
      onOpenRun={(id) => navigate(pathOf("runs", id))}
    />
  );
}

/** With no id, it edits a new workflow. */
export function EditorPage({ id }: { id: string | undefined }): ReactNode {
  const [, navigate] = useLocation();
  const editor = useRef<WorkflowDefinitionEditorHandle>(null);
  useLeaveGuard(editor);
  const rename = (to: string): void => navigate(pathOf("editor", to), { replace: true });
  return (
    <WorkflowDefinitionEditor
      ref={editor}
      definitionId={id}
      onSaved={(saved) => rename(saved.id)}
      onOpenDefinition={rename}
    />
  );
}
