import type { NetworkContent } from "@fredica/network/model";
import type { XYPosition } from "@xyflow/react";
import { CircleDot, LogIn } from "lucide-react";
import { useMemo } from "react";
import { CARD_HEIGHT, CARD_WIDTH, type Card, type CardNode, cardNode, handleIds } from "../../graph/card";
import type { EdgeTone } from "../../graph/edges";
import { type AnyElement, elementsOf, keyOf, type Place, stationsOf, titleOf } from "../elements";
import { useTexts } from "../messages";
import type { LinkEdge } from "./link-edge";
import { type Route, Router } from "./route";

const ORIGIN = { x: 0, y: 0 };

/** What sets an element apart just now: its problems in the editor, and its steps in a run. */
export interface Look extends Pick<Card, "subtitle" | "tone" | "badges"> {
  /** Of a link, or of the line from an entry. */
  line?: EdgeTone;
  /** In words. Whenever `badges` change, so must this or the rest. */
  status?: string;
}

interface Scene {
  network: NetworkContent;
  selected: Place | undefined;
  dragged: { key: string; position: XYPosition } | undefined;
  lookOf(place: Place, element: AnyElement): Look;
  /** It must stay the same function. */
  onSelect(place: Place): void;
}

/** The keys of a line and of the two cards that it joins. */
type Line = [key: string, source: string, target: string];

function routesOf(corners: [string, XYPosition][], lines: Line[], onlyAt?: string): Map<string, Route> {
  const centres = new Map(corners.map(([key, { x, y }]) => [key, { x: x + CARD_WIDTH / 2, y: y + CARD_HEIGHT / 2 }]));
  const router = new Router([...centres.values()]);
  const bundles = new Map<string, string[]>();
  for (const [key, source, target] of lines) {
    if (onlyAt === undefined || source === onlyAt || target === onlyAt) {
      bundles.set(`${source} ${target}`, [...(bundles.get(`${source} ${target}`) ?? []), key]);
    }
  }
  const routes = new Map<string, Route>();
  for (const [ends, keys] of bundles) {
    const [from, to] = ends.split(" ").map((key) => centres.get(key)) as [XYPosition, XYPosition];
    const course = { from, to, isReply: ends.includes(" entry"), lanes: keys.length };
    for (const [lane, key] of keys.entries())
      routes.set(key, router.route({ ...course, lane }, key.startsWith("link")));
  }
  return routes;
}

/** The nodes and edges of a network. One that has not changed is the same object, so that it is not drawn again. */
export function useFlowElements(scene: Scene): { nodes: CardNode[]; edges: LinkEdge[] } {
  const { network, selected, dragged, lookOf, onSelect } = scene;
  const texts = useTexts();
  // biome-ignore lint/correctness/useExhaustiveDependencies: what was made holds the texts of its language
  const made = useMemo(() => new Map<string, { facts: string; value: unknown }>(), [texts]);
  const keep = <Value,>(name: string, from: unknown, make: () => Value): Value => {
    const facts = JSON.stringify(from);
    if (made.get(name)?.facts !== facts) made.set(name, { facts, value: make() });
    return made.get(name)?.value as Value;
  };
  const selectedKey = selected && keyOf(selected);

  const cards = elementsOf(network, "entry", "point");
  const nodes = cards.map(({ place, element }) => {
    const key = keyOf(place);
    const { subtitle, tone, badges, status } = lookOf(place, element);
    const title = titleOf(element);
    const position = dragged?.key === key ? dragged.position : (element.position ?? ORIGIN);
    return keep(`node ${key}`, [title, subtitle, tone, status, position, key === selectedKey], () => {
      const isEntry = place.kind === "entry";
      const icon = isEntry ? <LogIn /> : <CircleDot />;
      return cardNode(
        key,
        position,
        { title, subtitle, tone, badges, icon, kind: isEntry ? "MERGE" : "TASK" },
        {
          selected: key === selectedKey,
          className: isEntry ? "fr-network-entry" : undefined,
          ariaLabel: [`${texts.kinds[place.kind]} ${title}`, status].filter(Boolean).join(", "),
        },
      );
    });
  });

  const stations = stationsOf(network);
  const drawn = elementsOf(network, "entry", "link").flatMap(({ place, element }) => {
    const from = place.kind === "entry" ? place : stations.get(element.source_id);
    const to = stations.get(element.target_id);
    return from && to ? { place, element, line: [keyOf(place), keyOf(from), keyOf(to)] as Line } : [];
  });
  const lines = drawn.map(({ line }) => line);
  const corners = cards.map(({ place, element }): [string, XYPosition] => [keyOf(place), element.position ?? ORIGIN]);
  const settled = keep("routes", [corners, lines], () => routesOf(corners, lines));
  const moving = dragged && routesOf([...corners, [dragged.key, dragged.position]], lines, dragged.key);

  const edges = drawn.map(({ place, element, line }) => {
    const [id, source, target] = line;
    const { line: tone, badges, status } = lookOf(place, element);
    const route = (moving?.get(id) ?? settled.get(id)) as Route;
    const title = titleOf(element);
    const ariaLabel = texts.line(element.source_id ?? element.id, element.target_id ?? "");
    const isSelected = place.kind === "link" && id === selectedKey;
    return keep(`edge ${id}`, [line, route, title, ariaLabel, tone, status, isSelected], (): LinkEdge => {
      const isReply = target.startsWith("entry");
      const pill = { title, kind: texts.kinds[isReply ? "reply" : "link"], badges, onClick: () => onSelect(place) };
      return {
        ...{ id, type: "link", source, target, sourceHandle: handleIds.out, targetHandle: handleIds.in, ariaLabel },
        data: { route, tone, isReply, isSelected, pill: place.kind === "link" ? pill : undefined },
      };
    });
  });
  return { nodes, edges };
}
