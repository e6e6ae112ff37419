import { type EditableNode, graphOf, NODE_ID, renameNodes } from "@fredica/core/model";
import { Lock } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { NodeIcon } from "../../graph/node-icon";
import { useKit } from "../../provider/fredica-provider";
import { Callout } from "../../ui/feedback";
import { Tabs } from "../../ui/tabs";
import { useEditor } from "../editor-context";
import { NameInput } from "../fields/name-input";
import { NodeResult } from "../running/node-result";
import { useTexts } from "./messages";
import { NodeConnections } from "./node-connections";
import { NodeFields } from "./node-fields";
import { PanelFrame } from "./panel-frame";
import { isShownInForm } from "./payload-section";
import { useNodeFields } from "./use-node-fields";

function NodeNames({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const { store, definition, layout, arrange, unapplied } = useEditor();
  const field = useNodeFields(node);
  const label = field("label");
  const { translate } = useKit();
  const inputId = useId();
  const rename = (id: string): void => {
    // It may be left by a click on another node, which stays selected.
    const { nodes, edges } = store.getState().selection;
    const follow = (ids: readonly string[]): string[] => ids.map((each) => (each === node.id ? id : each));
    store.edit((before) => renameNodes(before, new Map([[node.id, id]])), { select: { nodes: follow(nodes), edges } });
    unapplied.changeOwner(node.id, id);
    arrange({ ports: follow(layout.ports) });
  };
  return (
    <>
      <input
        className="fr-plain-input fr-panel-title"
        aria-label={texts.label}
        placeholder={label.readOnly ? node.id : texts.addLabel}
        readOnly={label.readOnly}
        value={label.readOnly && node.label ? translate(node.label, node.id) : (node.label ?? "")}
        onChange={({ target }) => label.onChange(target.value || undefined)}
      />
      <div className="fr-panel-id" title={texts.idHint}>
        <label htmlFor={inputId}>ID</label>
        <NameInput
          id={inputId}
          className="fr-plain-input fr-code"
          value={node.id}
          readOnly={field("id").readOnly}
          refuse={(id) =>
            !NODE_ID.test(id) ? texts.idInvalid : graphOf(definition).byId.has(id) ? texts.idTaken : undefined
          }
          onRename={rename}
        />
      </div>
    </>
  );
}

export function NodePanel({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const { problems, testRun, definition, catalogue, saving } = useEditor();
  const record = testRun.records.get(node.id);
  // A rename keeps the node's place in the list, and must not take the focus from the field that it was left for.
  const place = graphOf(definition).byId.get(node.id)?.position;
  // A run's results come first, until the user picks a tab or changes the workflow.
  const [picked, setPicked] = useState<{ tab: string; runId: string | undefined }>();
  const isAsRun = !saving?.isDirty && saving?.stored?.version === testRun.run?.workflow_def_ver;
  const tab = picked && picked.runId === testRun.run?.id ? picked.tab : record && isAsRun ? "run" : "setup";
  const findings = (problems.byNode.get(node.id) ?? []).filter((finding) => !isShownInForm(finding, node, catalogue));
  const page = (content: ReactNode): ReactNode => (
    <div key={place} className="fr-stack">
      {node.locked && (
        <Callout tone="neutral" icon={Lock}>
          {texts.locked}
        </Callout>
      )}
      {content}
    </div>
  );
  return (
    <PanelFrame
      findings={findings}
      icon={<NodeIcon kind={node.type} taskType={node.task_type} />}
      title={<NodeNames key={place} node={node} />}
    >
      <Tabs
        label={texts.properties}
        value={tab}
        onChange={(next) => setPicked({ tab: next, runId: testRun.run?.id })}
        tabs={[
          { id: "setup", label: texts.setup, content: page(<NodeFields node={node} tab="setup" />) },
          { id: "options", label: texts.options, content: page(<NodeFields node={node} tab="options" />) },
          { id: "connections", label: texts.connections, content: <NodeConnections node={node} /> },
          record && { id: "run", label: texts.lastRun, content: <NodeResult record={record} /> },
        ]}
      />
    </PanelFrame>
  );
}
