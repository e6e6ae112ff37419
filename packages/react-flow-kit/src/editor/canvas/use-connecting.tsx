import type { EdgeInput } from "@fredica/core/model";
import { type Connection, type Edge, Panel, type ReactFlowProps, useConnection } from "@xyflow/react";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { CARD_WIDTH } from "../../graph/card";
import { patched } from "../../state/patched";
import { useEditor } from "../editor-context";
import { AddDialog } from "../palette/add-dialog";
import { addEdge } from "../state/edits";
import { ConnectDialog } from "./connect-dialog";
import { type EdgeEnd, edgeBetween, fieldsOfEnd, refusalOf, useRefusalText } from "./connecting";

type Handlers = Required<Pick<ReactFlowProps, "isValidConnection" | "onConnect" | "onConnectEnd">>;

function edgeOf({ source, sourceHandle, target, targetHandle }: Connection | Edge): EdgeInput {
  return edgeBetween({ nodeId: source, id: sourceHandle }, { nodeId: target, id: targetHandle });
}

function edgeFrom(from: EdgeEnd & { type: string }, to: EdgeEnd): EdgeInput {
  return from.type === "source" ? edgeBetween(from, to) : edgeBetween(to, from);
}

/** A line may be dropped on a handle, anywhere on a card, or on the empty canvas for a new node. */
export function useConnecting(): Handlers {
  const editor = useEditor();
  const explain = useRefusalText();
  const { store, show, notify, view } = editor;
  const connect = (edge: EdgeInput): void => {
    const refusal = refusalOf(editor, edge);
    if (!refusal) store.edit((before) => addEdge(before, edge));
    else if (refusal.code === "port_needed") show(<ConnectDialog start={edge} />);
    else notify(explain(refusal), "danger");
  };
  return {
    isValidConnection: (connection) => (refusalOf(editor, edgeOf(connection))?.code ?? "port_needed") === "port_needed",
    onConnect: (connection) => connect(edgeOf(connection)),
    onConnectEnd(event, { isValid, fromHandle, toHandle }) {
      if (isValid || !fromHandle) return;
      const { clientX: x, clientY: y } = "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
      const under = (view.frame.current.getRootNode() as Document).elementFromPoint(x, y);
      if (!view.frame.current.contains(under)) return;
      const nodeId = toHandle?.nodeId ?? under?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
      if (toHandle && toHandle.type !== fromHandle.type) return connect(edgeFrom(fromHandle, toHandle));
      if (nodeId !== undefined) return void (nodeId !== fromHandle.nodeId && connect(edgeFrom(fromHandle, { nodeId })));

      const loose = patched(fieldsOfEnd(fromHandle.type, fromHandle), {
        source_handle: undefined,
        target_handle: undefined,
      });
      const at = view.cardAt({ x, y });
      at.x += fromHandle.type === "source" ? CARD_WIDTH / 2 : -CARD_WIDTH / 2;
      show(<AddDialog insertion={{ at, loose }} />);
    },
  };
}

/** Says why a line cannot end where it is, while it is still being drawn. */
export function LiveRefusal(): ReactNode {
  const editor = useEditor();
  const explain = useRefusalText();
  const json = useConnection(({ fromHandle: from, toHandle: to, isValid }) =>
    from && to && !isValid && from.type !== to.type ? JSON.stringify(edgeFrom(from, to)) : undefined,
  );
  const refusal = json && refusalOf(editor, JSON.parse(json));
  if (!refusal) return null;
  return (
    <Panel position="bottom-center" className="fr-editor-notice" data-tone="danger">
      <CircleAlert />
      {explain(refusal)}
    </Panel>
  );
}
