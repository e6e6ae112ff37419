import type { ElementKind, NetworkContent, NetworkEntry, NetworkLink, NetworkPoint } from "@fredica/network/model";

/** An element by its place, as a broken network may give two the same id. */
export interface Place {
  kind: ElementKind;
  index: number;
}

/** With every field that any kind has. */
export type AnyElement = NetworkEntry & NetworkPoint & NetworkLink;

export const LISTS = { entry: "entries", point: "points", link: "links" } as const;

export const keyOf = ({ kind, index }: Place): string => `${kind}:${index}`;

export function placeOfKey(key: string): Place {
  const [kind, index] = key.split(":");
  return { kind: kind as ElementKind, index: Number(index) };
}

export function elementAt(network: NetworkContent, place: Place | undefined): AnyElement | undefined {
  return place && network[LISTS[place.kind]][place.index];
}

export function elementsOf(network: NetworkContent, ...kinds: ElementKind[]): { place: Place; element: AnyElement }[] {
  return kinds.flatMap((kind) => network[LISTS[kind]].map((element, index) => ({ place: { kind, index }, element })));
}

/** Entries and points, by the ids that links know them by. */
export function stationsOf(network: NetworkContent): Map<string | undefined, Place> {
  const stations = elementsOf(network, "entry", "point").reverse();
  return new Map(stations.map(({ place, element }) => [element.id, place]));
}

export function findElement(network: NetworkContent, kind: ElementKind, id: string): Place | undefined {
  const index = network[LISTS[kind]].findIndex((element) => element.id === id);
  return index < 0 ? undefined : { kind, index };
}

export function titleOf({ id, label }: AnyElement): string {
  return label || id;
}

/** The name that a person knows an element by, from the kind and id that a step or a problem gives. */
export function nameIn(network: NetworkContent, of: { element_kind: ElementKind; element_id: string }): string {
  return elementAt(network, findElement(network, of.element_kind, of.element_id))?.label || of.element_id;
}
