import type { Definition, EditableDefinition } from "@fredica/core/model";
import { ReactFlowProvider } from "@xyflow/react";
import { clsx } from "clsx";
import { forwardRef, type ReactNode, type Ref, useEffect, useMemo, useState } from "react";
import { useKit } from "../provider/fredica-provider";
import { Root } from "../provider/root";
import { ErrorNotice, Spinner } from "../ui/feedback";
import type { WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps } from "./editor-props";
import { useTexts } from "./messages";
import { openDefinition } from "./state/open";
import { Workbench } from "./workbench";

type Props = WorkflowDefinitionEditorProps & { handle?: Ref<WorkflowDefinitionEditorHandle>; parentName?: string };

/** Loads one workflow, once. Nothing that happens later replaces what the user is working on. */
function Session({ loadId, ...props }: Props & { loadId: string | undefined }): ReactNode {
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
        <Workbench {...props} stored={stored} initial={opened.definition} ChildEditor={Sessions} />
      </ReactFlowProvider>
    );
  }
  if (!loadError && !opened.error) return <Spinner />;
  return (
    <div className="fr-editor-failure">
      <ErrorNotice error={loadError ?? opened.error} onRetry={loadError ? () => setLoadError(undefined) : undefined} />
    </div>
  );
}

/** Starts afresh when the host asks for another workflow, and not when it only catches up with the editor's own id. */
function Sessions(props: Props): ReactNode {
  const asked = props.value ? undefined : props.definitionId;
  const [session, setSession] = useState({ key: 0, loadId: asked, asked, current: asked });
  if (asked !== session.asked) {
    const isCurrent = asked !== undefined && asked === session.current;
    setSession(isCurrent ? { ...session, asked } : { key: session.key + 1, loadId: asked, asked, current: asked });
  }
  const moveTo = (current: string): void => setSession((latest) => ({ ...latest, current }));
  return (
    <Session
      key={session.key}
      {...props}
      loadId={session.loadId}
      onSaved={(definition) => {
        moveTo(definition.id);
        props.onSaved?.(definition);
      }}
      onOpenDefinition={(id) => {
        moveTo(id);
        props.onOpenDefinition?.(id);
      }}
    />
  );
}

/** Draws and edits a workflow: a stored one, a new one, or the host's own `value`. It fills its parent. */
export const WorkflowDefinitionEditor = forwardRef<WorkflowDefinitionEditorHandle, WorkflowDefinitionEditorProps>(
  function WorkflowDefinitionEditor({ className, style, ...props }, ref) {
    return (
      <Root className={clsx("fr-editor", className)} style={style}>
        <Sessions {...props} handle={ref} />
      </Root>
    );
  },
);
