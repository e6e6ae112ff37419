import type { WorkflowEdge } from "./definition";
import type { DraftNode } from "./nodes/index";
import type { ParsedFields } from "./parsed-fields";
import { eachInTurn, finishNow, type Work } from "./work";

type Nodes = readonly (DraftNode | undefined)[];
type Edges = readonly (WorkflowEdge | undefined)[];

export interface Vertex {
  readonly node: DraftNode;
  /** Its place in the definition's `nodes`. */
  readonly position: number;
  /** Its place in an order where every edge points forwards. -1 on or after a cycle. */
  rank: number;
  readonly incoming: Link[];
  readonly outgoing: Link[];
  parsed?: ParsedFields | undefined;
}

export interface Link {
  readonly edge: WorkflowEdge;
  /** Its place in the definition's `edges`. */
  readonly position: number;
  readonly source: Vertex;
  readonly target: Vertex;
  /** Whether being taken or dead counts. An edge between ports only carries data where a node has other edges too. */
  decides: boolean;
}

/** A definition's nodes and edges, joined up. It passes over gaps, repeated ids and edges with an unknown end. */
export class Graph {
  readonly byId = new Map<string, Vertex>();
  readonly vertices: Vertex[] = [];
  /** The vertices by `rank`. */
  readonly sorted: Vertex[] = [];

  constructor(nodes: Nodes, edges: Edges) {
    finishNow(this.join(nodes, edges));
  }

  static *build(nodes: Nodes, edges: Edges): Work<Graph> {
    const graph = new Graph([], []);
    yield* graph.join(nodes, edges);
    return graph;
  }

  private *join(nodes: Nodes, edges: Edges): Work {
    const { byId, vertices, sorted } = this;
    yield* eachInTurn(nodes, (node, position) => {
      if (!node || byId.has(node.id)) return;
      const vertex: Vertex = { node, position, rank: -1, incoming: [], outgoing: [], parsed: undefined };
      byId.set(node.id, vertex);
      vertices.push(vertex);
    });
    yield* eachInTurn(edges, (edge, position) => {
      const source = edge && byId.get(edge.source_node_id);
      const target = edge && byId.get(edge.target_node_id);
      if (!edge || !source || !target) return;
      const link: Link = { edge, position, source, target, decides: true };
      source.outgoing.push(link);
      target.incoming.push(link);
    });
    yield* eachInTurn(vertices, (vertex) => {
      const { incoming } = vertex;
      if (incoming.length === 0) sorted.push(vertex);
      if (!incoming.every(carriesData)) for (const link of incoming) link.decides = !carriesData(link);
    });
    const seen = new Int32Array(nodes.length);
    yield* eachInTurn(sorted, (vertex, rank) => {
      vertex.rank = rank;
      for (const { target } of vertex.outgoing) {
        if (++(seen[target.position] as number) === target.incoming.length) sorted.push(target);
      }
    });
  }

  /** Cycles that share no node, each as its edges in order. */
  cycles(): Link[][] {
    const cycles: Link[][] = [];
    const visited = new Set<Vertex>();
    for (const start of this.vertices.filter(({ rank }) => rank < 0)) {
      // An unranked vertex always has an unranked predecessor, so walking backwards must meet a visited one.
      const trail: Link[] = [];
      let vertex = start;
      while (vertex.rank < 0 && !visited.has(vertex)) {
        visited.add(vertex);
        const link = vertex.incoming.find(({ source }) => source.rank < 0) as Link;
        trail.push(link);
        vertex = link.source;
      }
      const entry = trail.findIndex(({ target }) => target === vertex);
      if (entry >= 0) cycles.push(trail.slice(entry).reverse());
    }
    return cycles;
  }
}

export function carriesData({ edge }: Link): boolean {
  return edge.source_handle !== undefined && edge.target_handle !== undefined;
}

export function handlesErrors(vertex: Vertex): boolean {
  return vertex.outgoing.some(({ edge }) => edge.on_error);
}

/** A vertex with all that lies upstream or downstream of it. */
export function closure(start: Vertex, direction: "upstream" | "downstream"): Set<Vertex> {
  const found = new Set([start]);
  for (const vertex of found) {
    if (direction === "upstream") for (const { source } of vertex.incoming) found.add(source);
    else for (const { target } of vertex.outgoing) found.add(target);
  }
  return found;
}

/** The join rule, for a node whose incoming edges are all decided. It counts only the edges that decide. */
export function joinAdmits(node: DraftNode, taken: number, dead: number): boolean {
  return dead === 0 || (taken > 0 && node.join !== "all");
}
