import { type Graph, handlesErrors, type Vertex } from "../graph";
import { kindOf } from "../nodes/index";
import { mapInTurn, type Work } from "../work";

/** For each source, the vertices that are asked about. */
export type Questions = Map<Vertex, Set<Vertex>>;

export function ask(questions: Questions, source: Vertex, target: Vertex): void {
  const targets = questions.get(source);
  if (targets) targets.add(target);
  else questions.set(source, new Set([target]));
}

/** How the sources of one block reach a vertex. Bit `i` stands for `sources[i]`. */
export interface Reach {
  readonly sources: readonly Vertex[];
  /** The sources that are upstream of the vertex. */
  upstream(vertex: Vertex): number;
  /** The sources from which some path leaves the vertex after passing a gate, which may be the vertex itself. */
  gated(vertex: Vertex): number;
}

/** A node after which some edges are dead although it ran. */
export function isGate(vertex: Vertex): boolean {
  return kindOf(vertex.node).choosesEdges || handlesErrors(vertex);
}

/** Looking through more edges than this for each read would cost a wide join more than a sweep does. */
const MOST_EDGES_SEARCHED = 16;

/**
 * Gives a test that takes constant time and finds most pairs in which `source` is upstream of `target`: those with an
 * edge between them, and those on one branch of the forest that each vertex's first incoming edge makes.
 */
export function plainlyUpstream({ sorted }: Graph): (source: Vertex, target: Vertex) => boolean {
  // By rank, with one more entry for the root of all trees. A subtree takes the numbers from `first` up to `end`.
  const root = sorted.length;
  const parents = sorted.map(({ incoming }) => incoming[0]?.source.rank ?? root);
  const sizes = new Int32Array(root + 1).fill(1);
  const first = new Int32Array(root + 1);
  const end = new Int32Array(root + 1);
  for (let rank = root - 1; rank >= 0; rank--) (sizes[parents[rank] as number] as number) += sizes[rank] as number;
  parents.forEach((parent, rank) => {
    first[rank] = end[parent] as number;
    end[rank] = (end[parent] as number) + 1;
    (end[parent] as number) += sizes[rank] as number;
  });
  return (source, { rank, incoming }) => {
    const number = first[rank] as number;
    if (number > (first[source.rank] as number) && number < (end[source.rank] as number)) return true;
    return incoming.length <= MOST_EDGES_SEARCHED && incoming.some((link) => link.source === source);
  };
}

/**
 * Answers many questions about paths in a graph with no cycle. A full table of who reaches whom would take 300 MB at
 * the node limit, so sources go 32 at a time as the bits of an integer, over only the ranks that their questions span.
 */
export function* sweep(
  graph: Graph,
  questions: Questions,
  answer: (target: Vertex, askedBy: number, reach: Reach) => void,
): Work {
  if (questions.size === 0) return;
  const { sorted } = graph;
  const predecessors = yield* mapInTurn(sorted, ({ incoming }) => incoming.map(({ source }) => source.rank));
  const gates = yield* mapInTurn(sorted, isGate);
  const own = new Int32Array(sorted.length);
  const upstream = new Int32Array(sorted.length);
  const gated = new Int32Array(sorted.length);
  const allSources = [...questions.keys()].sort((a, b) => a.rank - b.rank);

  for (let offset = 0; offset < allSources.length; offset += 32) {
    yield;
    const sources = allSources.slice(offset, offset + 32);
    const asked = new Map<Vertex, number>();
    const first = (sources[0] as Vertex).rank;
    let last = first;
    for (const [bit, source] of sources.entries()) {
      own[source.rank] = 1 << bit;
      for (const target of questions.get(source) as Set<Vertex>) {
        asked.set(target, (asked.get(target) ?? 0) | (1 << bit));
        last = Math.max(last, target.rank);
      }
    }
    for (let rank = first; rank <= last; rank++) {
      let reached = 0;
      let pastGate = 0;
      for (const predecessor of predecessors[rank] as number[]) {
        reached |= (upstream[predecessor] as number) | (own[predecessor] as number);
        pastGate |= gated[predecessor] as number;
      }
      upstream[rank] = reached;
      gated[rank] = gates[rank] ? reached : pastGate;
    }
    const reach: Reach = {
      sources,
      upstream: ({ rank }) => upstream[rank] as number,
      gated: ({ rank }) => gated[rank] as number,
    };
    for (const [target, askedBy] of asked) answer(target, askedBy, reach);
    for (const source of sources) own[source.rank] = 0;
    upstream.fill(0, first, last + 1);
    gated.fill(0, first, last + 1);
  }
}

export function sourcesIn(bits: number, { sources }: Reach): Vertex[] {
  return bits === 0 ? [] : sources.filter((_, bit) => bits & (1 << bit));
}
