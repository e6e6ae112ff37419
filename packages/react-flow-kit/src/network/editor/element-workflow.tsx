import type { DefinitionInput } from "@fredica/core/model";
import { type ReactNode, type Ref, useState } from "react";
import { WorkflowDefinitionEditor } from "../../editor/workflow-definition-editor";
import { type AnyElement, elementAt, type Place, titleOf } from "../elements";
import { useEditing } from "./editor-context";
import type { NetworkEditorHandle } from "./editor-props";

interface ElementWorkflowProps {
  place: Place;
  /** Undefined for a new one. */
  id: string | undefined;
  handle: Ref<NetworkEditorHandle>;
  onDirtyChange(isDirty: boolean): void;
  onSaved(id: string): void;
  onClose(): void;
}

/** A workflow that passes its message on as it is, which can run before anything is added to it. */
function passingOn(name: string): DefinitionInput {
  return { name, nodes: [{ id: "message", type: "MERGE", payload_tpl: "%inputs%" }], output: "%context.message%" };
}

/** The workflow editor, for one element. The network stays as it is behind it, unsaved changes and all. */
export function ElementWorkflow({ place, id, handle, onSaved, ...rest }: ElementWorkflowProps): ReactNode {
  const { network, readOnly } = useEditing();
  const [shownId, setShownId] = useState(id);
  const [start] = useState(() => passingOn(titleOf(elementAt(network, place) as AnyElement)));
  const use = (saved: string): void => {
    setShownId(saved);
    if (!readOnly) onSaved(saved);
  };
  return (
    <WorkflowDefinitionEditor
      {...rest}
      ref={handle}
      className="fr-network-workflow"
      definitionId={shownId}
      defaultValue={id === undefined ? start : undefined}
      readOnly={readOnly}
      onSaved={(saved) => use(saved.id)}
      onOpenDefinition={use}
    />
  );
}
