import type { NetworkContent } from "@fredica/network/model";
import type { Connection, FinalConnectionState, NodeChangeset, XYPosition } from "@xyflow/react";
import { type ReactNode, useState } from "react";
import type { CardNode } from "../../graph/card";
import { GraphCanvas } from "../../graph/graph-canvas";
import { useStable } from "../../graph/use-stable";
import { type AnyElement, type Place, placeOfKey } from "../elements";
import { useTexts } from "../messages";
import { type LinkEdge, LinkEdgeView } from "./link-edge";
import { type Look, useFlowElements } from "./use-flow-elements";

export type { Look };

const EDGE_TYPES = { link: LinkEdgeView };
const GRID: [number, number] = [10, 10];

type Ends = Pick<Connection, "source" | "target">;

interface NetworkCanvasProps {
  /** With a position for every entry and point. */
  network: NetworkContent;
  selected: Place | undefined;
  lookOf(place: Place, element: AnyElement): Look;
  onSelect(place: Place | undefined): void;
  /** With these it can be edited. */
  onMove?(place: Place, position: XYPosition): void;
  onConnect?(source: Place, target: Place): void;
  controls?: ReactNode;
  children?: ReactNode;
}

function canJoin({ source, target }: Ends): boolean {
  return placeOfKey(source).kind === "point" || placeOfKey(target).kind === "point";
}

export function NetworkCanvas(props: NetworkCanvasProps): ReactNode {
  const { network, selected, lookOf, onSelect, controls, children } = props;
  const texts = useTexts();
  // Positions during a drag stay here, so that it makes one entry in the history.
  const [dragged, setDragged] = useState<{ key: string; position: XYPosition }>();
  const onConnect = ({ source, target }: Ends): void => props.onConnect?.(placeOfKey(source), placeOfKey(target));
  const { select, ...handlers } = useStable({
    select: onSelect,
    onConnect,
    /** A drop anywhere on a card counts, and not only on its handle. */
    onConnectEnd(event: MouseEvent | TouchEvent, { isValid, fromNode, fromHandle }: FinalConnectionState): void {
      const { clientX, clientY } = "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
      const under = document.elementFromPoint(clientX, clientY);
      const other = under?.closest(".fr-network-canvas .react-flow__node")?.getAttribute("data-id");
      if (isValid || !fromNode || !other || other === fromNode.id) return;
      const [source, target] = fromHandle?.type === "source" ? [fromNode.id, other] : [other, fromNode.id];
      if (canJoin({ source, target })) onConnect({ source, target });
    },
    onNodesChange(changes: NodeChangeset<CardNode>): void {
      const chosen = changes.getByType("select").find((change) => change.selected);
      if (chosen) onSelect(placeOfKey(chosen.id));
      const [move] = changes.getByType("position");
      if (!move?.position) return;
      setDragged(move.dragging ? { key: move.id, position: move.position } : undefined);
      if (!move.dragging) props.onMove?.(placeOfKey(move.id), move.position);
    },
    onEdgeClick: (_event: unknown, { id }: LinkEdge) => onSelect(placeOfKey(id)),
    onPaneClick: () => onSelect(undefined),
  });
  const elements = useFlowElements({ network, selected, dragged, lookOf, onSelect: select });

  return (
    <GraphCanvas<CardNode, LinkEdge>
      label={texts.canvas}
      className="fr-network-canvas"
      fit="all"
      sharesProvider={!!props.onMove}
      edgeTypes={EDGE_TYPES}
      controls={controls}
      nodesDraggable={!!props.onMove}
      nodesConnectable={!!props.onConnect}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      onlyRenderVisibleElements={false}
      connectOnClick={false}
      connectionRadius={40}
      snapToGrid
      snapGrid={GRID}
      isValidConnection={canJoin}
      {...elements}
      {...handlers}
    >
      {children}
    </GraphCanvas>
  );
}
