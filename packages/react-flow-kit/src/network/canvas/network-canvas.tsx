import type { NetworkContent } from "@fredica/network/model";
import type { Connection, NodeChangeset, XYPosition } from "@xyflow/react";
import { CircleDot, LogIn } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CARD_HEIGHT, CARD_WIDTH, type Card, type CardNode, cardNode, handleIds } from "../../graph/card";
import type { EdgeTone } from "../../graph/edges";
import { GraphCanvas } from "../../graph/graph-canvas";
import { type AnyElement, elementsOf, keyOf, type Place, placeOfKey, stationsOf, titleOf } from "../elements";
import { useTexts } from "../messages";
import { type LinkEdge, LinkEdgeView } from "./link-edge";
import { Router } from "./route";

const EDGE_TYPES = { link: LinkEdgeView };
const GRID: [number, number] = [10, 10];
const ORIGIN = { x: 0, y: 0 };

/** What sets an element apart just now: its problems in the editor, and its steps in a run. */
export interface Look extends Pick<Card, "subtitle" | "tone" | "badges"> {
  /** Of a link, or of the line from an entry. */
  line?: EdgeTone;
  /** What the rest says, for assistive technology. */
  status?: string;
}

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

export function NetworkCanvas(props: NetworkCanvasProps): ReactNode {
  const { network, selected, lookOf, onSelect, onMove, onConnect, controls, children } = props;
  const texts = useTexts();
  // Positions during a drag stay here, so that it makes one entry in the history.
  const [dragged, setDragged] = useState<{ key: string; position: XYPosition }>();
  const selectedKey = selected && keyOf(selected);

  const nodes = elementsOf(network, "entry", "point").map(({ place, element }) => {
    const key = keyOf(place);
    const { line: _line, status, ...look } = lookOf(place, element);
    const title = titleOf(element);
    const isEntry = place.kind === "entry";
    const card: Card = { title, kind: isEntry ? "MERGE" : "TASK", icon: isEntry ? <LogIn /> : <CircleDot />, ...look };
    return cardNode(key, dragged?.key === key ? dragged.position : (element.position ?? ORIGIN), card, {
      selected: key === selectedKey,
      className: isEntry ? "fr-network-entry" : undefined,
      ariaLabel: [`${texts.kinds[place.kind]} ${title}`, status].filter(Boolean).join(", "),
    });
  });
  const centres = new Map(
    nodes.map(({ id, position: { x, y } }) => [id, { x: x + CARD_WIDTH / 2, y: y + CARD_HEIGHT / 2 }]),
  );

  const stations = stationsOf(network);
  const lines = elementsOf(network, "entry", "link").flatMap(({ place, element }) => {
    const from = place.kind === "entry" ? place : stations.get(element.source_id);
    const to = stations.get(element.target_id);
    return from && to ? { place, element, source: keyOf(from), target: keyOf(to), isReply: to.kind === "entry" } : [];
  });
  const bundles = new Map<string, Place[]>();
  for (const { place, source, target } of lines)
    bundles.set(source + target, [...(bundles.get(source + target) ?? []), place]);
  const router = new Router([...centres.values()]);
  const edges = lines.map(({ place, element, source, target, isReply }): LinkEdge => {
    const { line, badges } = lookOf(place, element);
    const bundle = bundles.get(source + target) as Place[];
    const [from, to] = [centres.get(source), centres.get(target)] as [XYPosition, XYPosition];
    const route = router.route(
      { from, to, isReply, lane: bundle.indexOf(place), lanes: bundle.length },
      place.kind === "link",
    );
    const title = titleOf(element);
    const kind = texts.kinds[isReply ? "reply" : "link"];
    const pill = place.kind === "link" ? { title, kind, badges, onClick: () => onSelect(place) } : undefined;
    return {
      ...{ id: keyOf(place), type: "link", source, target, sourceHandle: handleIds.out, targetHandle: handleIds.in },
      ariaLabel: texts.line(element.source_id ?? element.id, element.target_id ?? ""),
      data: { route, tone: line, isReply, isSelected: !!pill && keyOf(place) === selectedKey, pill },
    };
  });

  const changeNodes = (changes: NodeChangeset<CardNode>): void => {
    const chosen = changes.getByType("select").find((change) => change.selected);
    if (chosen) onSelect(placeOfKey(chosen.id));
    const [move] = changes.getByType("position");
    if (!move?.position) return;
    setDragged(move.dragging ? { key: move.id, position: move.position } : undefined);
    if (!move.dragging) onMove?.(placeOfKey(move.id), move.position);
  };
  const canJoin = ({ source, target }: Pick<Connection, "source" | "target">): boolean =>
    placeOfKey(source).kind === "point" || placeOfKey(target).kind === "point";

  return (
    <GraphCanvas<CardNode, LinkEdge>
      label={texts.canvas}
      className="fr-network-canvas"
      fit="all"
      nodes={nodes}
      edges={edges}
      edgeTypes={EDGE_TYPES}
      controls={controls}
      nodesDraggable={!!onMove}
      nodesConnectable={!!onConnect}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      onlyRenderVisibleElements={false}
      connectOnClick={false}
      connectionRadius={40}
      snapToGrid
      snapGrid={GRID}
      isValidConnection={canJoin}
      onConnect={({ source, target }) => onConnect?.(placeOfKey(source), placeOfKey(target))}
      onConnectEnd={(event, { isValid, fromNode, fromHandle }) => {
        // A drop anywhere on a card counts, and not only on its handle.
        const { clientX, clientY } = "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
        const under = document.elementFromPoint(clientX, clientY);
        const other = under?.closest(".fr-network-canvas .react-flow__node")?.getAttribute("data-id");
        if (isValid || !fromNode || !other || other === fromNode.id) return;
        const [source, target] = fromHandle?.type === "source" ? [fromNode.id, other] : [other, fromNode.id];
        if (canJoin({ source, target })) onConnect?.(placeOfKey(source), placeOfKey(target));
      }}
      onNodesChange={changeNodes}
      onEdgeClick={(_event, { id }) => onSelect(placeOfKey(id))}
      onPaneClick={() => onSelect(undefined)}
    >
      {children}
    </GraphCanvas>
  );
}
