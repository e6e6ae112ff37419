import type { NetworkContent } from "@fredica/network/model";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import { layoutGraph } from "../../graph/layout";
import { type AnyElement, elementsOf } from "../elements";

/** With room beside each card for a link's label, and below it for a loop. */
const BOX = { width: CARD_WIDTH + 60, height: CARD_HEIGHT + 90 };

/** Places every entry and point from left to right, in the order that messages first reach them. */
export function arranged(network: NetworkContent): NetworkContent {
  const stations = elementsOf(network, "entry", "point").map(({ element }) => element);
  const points = new Set(network.points.map(({ id }) => id));
  const targets = new Map<string | undefined, string[]>();
  for (const { place, element } of elementsOf(network, "entry", "link")) {
    const source = place.kind === "entry" ? element.id : element.source_id;
    const { target_id } = element;
    if (target_id !== undefined && points.has(target_id))
      targets.set(source, [...(targets.get(source) ?? []), target_id]);
  }

  // A link back to where a message has come from is left out, so that it alone is drawn backwards.
  const forward: { source: string; target: string }[] = [];
  const visits = new Map<string, "open" | "done">();
  const visit = (source: string): void => {
    visits.set(source, "open");
    for (const target of targets.get(source) ?? []) {
      if (visits.get(target) !== "open") forward.push({ source, target });
      if (!visits.has(target)) visit(target);
    }
    visits.set(source, "done");
  };
  for (const { id } of stations) if (!visits.has(id)) visit(id);

  const positions = layoutGraph(
    [...visits.keys()].map((id) => ({ id, ...BOX })),
    forward,
  );
  const placed = <Element extends AnyElement>(element: Element): Element => ({
    ...element,
    position: positions.get(element.id),
  });
  return { ...network, entries: network.entries.map(placed), points: network.points.map(placed) };
}

/** The same, unless its author has placed them all. */
export function withPositions(network: NetworkContent): NetworkContent {
  const isPlaced = [...network.entries, ...network.points].every(({ position }) => position);
  return isPlaced ? network : arranged(network);
}
