import type { Definition, EditableDefinition } from "@fredica/core/model";
import { ReactFlowProvider } from "@xyflow/react";
import { clsx } from "clsx";
import { forwardRef, type ReactNode, useEffect, useMemo, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { Root } from "../provider/root";
import { LoadFailure } from "../saving/load-failure";
import { Session } from "../session/session";
import { Spinner } from "../ui/feedback";
import type { WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps } from "./editor-props";
import { useTexts } from "./messages";
import { openDefinition } from "./state/open";
import { type NestedProps, Workbench } from "./workbench";

/** Loads one workflow, once. Nothing that happens later replaces what the user is working on. */
function Loader({ loadId, ...props }: NestedProps & { loadId: string | undefined }): ReactNode {
  const { client } = useKit();
  const { untitled } = useTexts();
  const [stored, setStored] = useState<Definition>();
  const [loadError, setLoadError] = useState<unknown>();
  const [firstValue] = useState(props.value ?? props.defaultValue ?? { name: untitled, nodes: [] });

  useEffect(() => {
    if (loadId === undefined || stored || loadError) return;
    if (!client) return setLoadError(new Error("definitionId needs a <FredicaProvider client={…}> around the editor."));
    client.definitions.get(loadId).then((found) => setStored((first) => first ?? found), setLoadError);
  }, [client, loadId, stored, loadError]);

  const source = loadId === undefined ? firstValue : stored;
  const opened = useMemo((): { definition?: EditableDefinition; error?: unknown } => {
    try {
      return { definition: source && openDefinition(source) };
    } catch (error) {
      return { error };
    }
  }, [source]);

  if (opened.definition) {
    return (
      <ReactFlowProvider>
        <Workbench {...props} stored={stored} initial={opened.definition} ChildEditor={EditorSession} />
      </ReactFlowProvider>
    );
  }
  if (!loadError && !opened.error) return <Spinner />;
  const retry = loadError ? () => setLoadError(undefined) : undefined;
  return <LoadFailure kind="workflow" id={loadId} error={loadError ?? opened.error} onRetry={retry} />;
}

function EditorSession(props: NestedProps): ReactNode {
  return (
    <Session asked={props.value ? undefined : props.definitionId}>
      {({ openedId, moveTo }) => (
        <Loader
          {...props}
          loadId={openedId}
          onSaved={(definition) => {
            moveTo(definition.id);
            props.onSaved?.(definition);
          }}
          onOpenDefinition={(id) => {
            moveTo(id);
            props.onOpenDefinition?.(id);
          }}
        />
      )}
    </Session>
  );
}

/** Draws and edits a workflow: a stored one, a new one, or the host's own `value`. It fills its parent. */
export const WorkflowDefinitionEditor = forwardRef<WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps>(
  function WorkflowDefinitionEditor({ className, style, ...props }, ref) {
    return (
      <Root className={clsx("fr-editor", className)} style={style}>
        <EditorSession {...props} handle={ref} />
      </Root>
    );
  },
);
