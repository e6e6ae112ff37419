import { branchKeys, type EditableNode, graphOf, type WorkflowEdge } from "@fredica/core/model";
import { Cable, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useGraphTexts } from "../../graph/messages";
import { Badge } from "../../ui/badge";
import { Button, IconButton } from "../../ui/button";
import { ConnectDialog } from "../canvas/connect-dialog";
import { useEditor } from "../editor-context";
import { useTexts as useEditorTexts } from "../messages";
import { AddDialog } from "../palette/add-dialog";
import { remove } from "../state/edits";
import { useNodeTitle } from "../use-node-title";
import { useTexts } from "./messages";

function EdgeRow({ edge, otherId }: { edge: WorkflowEdge; otherId: string }): ReactNode {
  const texts = useTexts();
  const { onError } = useGraphTexts();
  const { store, access, view } = useEditor();
  const name = useNodeTitle()(otherId);
  const ports = edge.target_handle && `${edge.source_handle} → ${edge.target_handle}`;
  const note = edge.on_error ? onError : (edge.condition_key ?? ports);
  const open = (): void => {
    view.focus();
    store.select({ edges: [edge.id] });
    view.reveal(otherId);
  };
  return (
    <li className="fr-connection">
      <button type="button" onClick={open}>
        <span className="fr-truncate fr-grow">{name}</span>
        {note && <Badge tone={edge.on_error ? "danger" : "neutral"}>{note}</Badge>}
      </button>
      {access === "edit" && (
        <IconButton
          size="small"
          icon={X}
          label={texts.disconnect(name)}
          onClick={() => store.edit((before) => remove(before, { nodes: [], edges: [edge.id] }))}
        />
      )}
    </li>
  );
}

function EdgeList({
  title,
  node,
  side,
  children,
}: {
  title: string;
  node: EditableNode;
  side: "incoming" | "outgoing";
  children?: ReactNode;
}): ReactNode {
  const texts = useTexts();
  const links = graphOf(useEditor().definition).byId.get(node.id)?.[side] ?? [];
  return (
    <div className="fr-section">
      <h3>{title}</h3>
      {links.length === 0 && <p className="fr-muted fr-small">{texts.none[side]}</p>}
      <ul className="fr-rows">
        {links.map(({ edge, position, source, target }) => (
          <EdgeRow key={position} edge={edge} otherId={(side === "incoming" ? source : target).node.id} />
        ))}
      </ul>
      {children}
    </div>
  );
}

/** Every edge of a node, so that each can be reached from the keyboard. */
export function NodeConnections({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const { commands } = useEditorTexts();
  const { access, show } = useEditor();
  return (
    <div className="fr-stack">
      <EdgeList title={texts.incoming} node={node} side="incoming" />
      <EdgeList title={texts.outgoing} node={node} side="outgoing">
        {access === "edit" && (
          <div className="fr-row">
            <Button
              size="small"
              icon={Cable}
              onClick={() => show(<ConnectDialog start={{ source_node_id: node.id }} />)}
            >
              {commands.connect}
            </Button>
          </div>
        )}
      </EdgeList>
    </div>
  );
}

/** A condition's edges, and a button for each of its keys that has none. */
export function Branches({ node }: { node: EditableNode }): ReactNode {
  const texts = useTexts();
  const { definition, access, show } = useEditor();
  const used = new Set(
    graphOf(definition)
      .byId.get(node.id)
      ?.outgoing.map(({ edge }) => edge.condition_key),
  );
  const free = access === "edit" ? branchKeys(node).filter((key) => !used.has(key)) : [];
  return (
    <EdgeList title={texts.branches} node={node} side="outgoing">
      <div className="fr-row">
        {free.map((condition_key) => (
          <Button
            key={condition_key}
            size="small"
            icon={Plus}
            aria-label={texts.addBranch(condition_key)}
            onClick={() => show(<AddDialog insertion={{ loose: { source_node_id: node.id, condition_key } }} />)}
          >
            {condition_key}
          </Button>
        ))}
      </div>
    </EdgeList>
  );
}
