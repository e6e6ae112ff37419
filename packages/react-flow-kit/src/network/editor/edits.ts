import type { ElementKind, NetworkContent } from "@fredica/network/model";
import type { XYPosition } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import { patched } from "../../state/patched";
import { type AnyElement, elementAt, elementsOf, LISTS, type Place } from "../elements";

const STEP = { x: CARD_WIDTH + 140, y: CARD_HEIGHT + 90 };

/** A network after an edit, and the element that the edit is about. */
export interface Edited {
  network: NetworkContent;
  place: Place;
}

export function blankNetwork(name: string): NetworkContent {
  return {
    name,
    entries: [{ id: "entry-1", target_id: "point-1", position: { x: 0, y: 0 } }],
    points: [{ id: "point-1", position: { x: STEP.x, y: 0 } }],
    links: [],
  };
}

export function isTaken(network: NetworkContent, kind: ElementKind, id: string): boolean {
  const rivals = kind === "link" ? network.links : [...network.entries, ...network.points];
  return rivals.some((element) => element.id === id);
}

function add(network: NetworkContent, kind: ElementKind, fields: Partial<AnyElement>): Edited {
  const list = network[LISTS[kind]];
  let number = list.length + 1;
  while (isTaken(network, kind, `${kind}-${number}`)) number++;
  const element = { id: `${kind}-${number}`, ...fields };
  return { network: { ...network, [LISTS[kind]]: [...list, element] }, place: { kind, index: list.length } };
}

/** A point goes to the right of `near`, or of the last one. An entry goes below the others. */
export function addStation(network: NetworkContent, kind: "entry" | "point", near: Place | undefined): Edited {
  const anchor = kind === "entry" ? network.entries.at(-1) : (elementAt(network, near) ?? network.points.at(-1));
  const { x, y } = (anchor?.position ?? network.points.at(-1)?.position ?? { x: 0, y: 0 }) as XYPosition;
  const position = { x: kind === "point" ? x + STEP.x : x, y };
  const taken = elementsOf(network, "entry", "point").flatMap(({ element }) => element.position ?? []);
  const covers = (other: XYPosition): boolean =>
    Math.abs(other.x - position.x) < CARD_WIDTH + 20 && Math.abs(other.y - position.y) < CARD_HEIGHT + 20;
  while (taken.some(covers)) position.y += STEP.y;
  return add(network, kind, { position });
}

/** From an entry this sets its target. From a point it adds a link. */
export function connect(network: NetworkContent, source: Place, target: Place): Edited {
  const [source_id, target_id] = [elementAt(network, source)?.id, elementAt(network, target)?.id];
  if (source.kind === "entry") return { network: update(network, source, { target_id }), place: source };
  return add(network, "link", { source_id, target_id });
}

/** A field that is given as undefined is taken away. */
export function update(network: NetworkContent, { kind, index }: Place, fields: Partial<AnyElement>): NetworkContent {
  const list: AnyElement[] = [...network[LISTS[kind]]];
  list[index] = patched(list[index] as AnyElement, fields);
  return { ...network, [LISTS[kind]]: list };
}

export function rename(network: NetworkContent, place: Place, id: string): NetworkContent {
  const old = elementAt(network, place)?.id as string;
  const renamed = update(network, place, { id });
  return place.kind === "link" ? renamed : redirect(renamed, old, id);
}

/** An entry or a point takes its links with it. */
export function remove(network: NetworkContent, place: Place): NetworkContent {
  const id = elementAt(network, place)?.id as string;
  const list = LISTS[place.kind];
  const rest = { ...network, [list]: network[list].filter((_element, index) => index !== place.index) };
  if (place.kind === "link" || isTaken(rest, place.kind, id)) return rest;
  const links = rest.links.filter(({ source_id, target_id }) => source_id !== id && target_id !== id);
  return redirect({ ...rest, links }, id, undefined);
}

function redirect(network: NetworkContent, from: string, to: string | undefined): NetworkContent {
  // Its twin still has that id, and keeps what leads there.
  if (isTaken(network, "point", from)) return network;
  let result = network;
  for (const { place, element } of elementsOf(network, "entry", "link")) {
    if (element.source_id === from) result = update(result, place, { source_id: to });
    if (element.target_id === from) result = update(result, place, { target_id: to });
  }
  return result;
}
