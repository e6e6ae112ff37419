import { branchKeys, type EdgeInput, kindOf, nextBranchKey, soundEdge, type WorkflowEdge } from "@fredica/core/model";
import { Spline, Trash2 } from "lucide-react";
import { type ReactNode, useId } from "react";
import { NodeIcon } from "../../graph/node-icon";
import { Button } from "../../ui/button";
import { Options, SelectField, TextField } from "../../ui/inputs";
import { useEditor } from "../editor-context";
import { useTexts as useEditorTexts } from "../messages";
import { findNode, remove, updateEdge } from "../state/edits";
import { useNodeTitle } from "../use-node-title";
import { useTexts } from "./messages";
import { PanelFrame } from "./panel-frame";

export function EdgePanel({ edge: held }: { edge: WorkflowEdge }): ReactNode {
  const texts = useTexts();
  const editorTexts = useEditorTexts();
  const { store, definition, access, problems, view } = useEditor();
  const keysId = useId();
  const edge = soundEdge(held);
  const source = findNode(definition, edge?.source_node_id);
  const titleOf = useNodeTitle();
  const [from, to] = [titleOf(String(held.source_node_id)), titleOf(String(held.target_node_id))];
  const readOnly = access !== "edit";
  const isBranch = !!source && !!kindOf(source).choosesEdges;

  const change = (patch: Partial<EdgeInput>): void => {
    const next = updateEdge(definition, held.id, patch);
    // Its id follows its fields.
    const { id } = next.edges[definition.edges.indexOf(held)] as WorkflowEdge;
    store.edit(() => next, { select: { edges: [id] }, typed: true });
  };
  const setOnError = (onError: boolean): void =>
    change({
      on_error: onError || undefined,
      condition_key: isBranch && !onError ? nextBranchKey(source, definition.edges) : undefined,
    });
  const removeEdge = (): void => {
    view.focus();
    store.edit((before) => remove(before, { nodes: [], edges: [held.id] }));
  };

  const title = (
    <>
      <h3>{texts.connection}</h3>
      <div className="fr-muted fr-small fr-truncate">{editorTexts.edgeBetween(from, to)}</div>
    </>
  );
  return (
    <PanelFrame
      findings={problems.byEdge.get(held.id) ?? []}
      icon={
        <NodeIcon kind="MERGE">
          <Spline />
        </NodeIcon>
      }
      title={title}
    >
      <div className="fr-tab-panel fr-stack">
        {edge?.target_handle !== undefined ? (
          <p>{texts.carries(from, String(edge.source_handle), to, edge.target_handle)}</p>
        ) : (
          <SelectField
            label={texts.follow}
            options={[
              ["", isBranch ? texts.whenKeyGiven(from) : editorTexts.runAfterHint(from)],
              ["error", editorTexts.runOnErrorHint(from)],
            ]}
            readOnly={readOnly}
            value={edge?.on_error ? "error" : ""}
            onChange={(when) => setOnError(when === "error")}
          />
        )}
        {((isBranch && !edge?.on_error) || edge?.condition_key !== undefined) && (
          <>
            <TextField
              label={texts.key}
              hint={texts.keyHint}
              required
              className="fr-input fr-code"
              list={keysId}
              readOnly={readOnly}
              value={edge?.condition_key ?? ""}
              onChange={(key) => change({ condition_key: key || undefined })}
            />
            <datalist id={keysId}>
              {source && <Options options={branchKeys(source).map((key) => [key, ""])} />}
            </datalist>
          </>
        )}
        {!readOnly && (
          <div className="fr-row">
            <Button size="small" icon={Trash2} onClick={removeEdge}>
              {texts.removeEdge}
            </Button>
          </div>
        )}
      </div>
    </PanelFrame>
  );
}
