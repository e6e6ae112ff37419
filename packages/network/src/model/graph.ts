import type { ElementKind, NetworkContent } from "./network";

/** An entry, point or link, with what it passes its output to. */
export interface Element {
  readonly kind: ElementKind;
  readonly id: string;
  /** Its place in the network's `entries`, `points` or `links`. */
  readonly index: number;
  readonly workflowId: string | undefined;
  /** A point's links, or the point that an entry or a link delivers to. */
  readonly next: Element[];
  /** A link whose target is an entry. */
  isReply: boolean;
}

/** A network's elements, wired together as far as its references hold. Of two with one id, the first is meant. */
export class NetworkGraph {
  readonly entries: readonly Element[];
  readonly points: readonly Element[];
  readonly links: readonly Element[];
  /** Entries and points, which share their ids as a link may lead to either. */
  private readonly stations = new Map<string | undefined, Element>();

  constructor(network: Pick<NetworkContent, "entries" | "points" | "links">) {
    this.entries = elementsOf("entry", network.entries);
    this.points = elementsOf("point", network.points);
    this.links = elementsOf("link", network.links);
    for (const station of [...this.entries, ...this.points].reverse()) this.stations.set(station.id, station);

    for (const entry of this.entries) {
      const target = this.station(network.entries[entry.index]?.target_id);
      if (target?.kind === "point") entry.next.push(target);
    }
    for (const link of this.links) {
      const source = this.station(network.links[link.index]?.source_id);
      const target = this.station(network.links[link.index]?.target_id);
      if (source?.kind === "point") source.next.push(link);
      if (target?.kind === "point") link.next.push(target);
      link.isReply = target?.kind === "entry";
    }
  }

  get elements(): Element[] {
    return [...this.entries, ...this.points, ...this.links];
  }

  station(id: string | undefined): Element | undefined {
    return this.stations.get(id);
  }
}

/** All that a run from this entry can set off, the entry first. */
export function reachableFrom(entry: Element): Element[] {
  const reached = new Set([entry]);
  for (const element of reached) for (const next of element.next) reached.add(next);
  return [...reached];
}

function elementsOf(kind: ElementKind, list: readonly { id: string; workflow_def_id?: string }[]): Element[] {
  return list.map(({ id, workflow_def_id }, index) => ({
    kind,
    id,
    index,
    workflowId: workflow_def_id,
    next: [],
    isReply: false,
  }));
}
