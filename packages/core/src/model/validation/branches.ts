import { type Graph, handlesErrors, type Link, type Vertex } from "../graph";
import { kindOf } from "../nodes/index";
import { eachInTurn, type Work } from "../work";

/** A circumstance in which nodes run. Whenever a branch is live, so is its parent. */
class Branch {
  readonly depth: number;
  /** A far ancestor, placed so that any ancestor is a logarithmic number of hops away. */
  private readonly leap: Branch;

  constructor(readonly parent?: Branch) {
    this.depth = parent ? parent.depth + 1 : 0;
    const evenLeaps = parent && parent.depth - parent.leap.depth === parent.leap.depth - parent.leap.leap.depth;
    this.leap = evenLeaps ? parent.leap.leap : (parent ?? this);
  }

  private ancestorAt(depth: number): Branch {
    let branch: Branch = this;
    while (branch.depth > depth) branch = branch.leap.depth >= depth ? branch.leap : (branch.parent as Branch);
    return branch;
  }

  /** The narrowest branch that holds both. */
  sharedWith(other: Branch): Branch {
    let [a, b] = [this.ancestorAt(other.depth), other.ancestorAt(this.depth)];
    while (a !== b) [a, b] = a.leap === b.leap ? [a.parent as Branch, b.parent as Branch] : [a.leap, b.leap];
    return a;
  }
}

/** Works out which nodes may be skipped while others run. It errs towards "may", as it only feeds a warning. */
export class Branches {
  private readonly trunk = new Branch();
  /** By `Vertex.rank`. */
  private readonly ofVertex: Branch[] = [];
  /** For each gate, its branches by the name of the outcome that makes them live. */
  private readonly outcomes = new Map<Vertex, Map<string, Branch>>();
  private readonly gateOf = new Map<Branch, Vertex>();
  private readonly hasFallback = new Set<Vertex>();

  static *of(graph: Graph): Work<Branches> {
    const branches = new Branches();
    yield* eachInTurn(graph.sorted, (vertex) => {
      if (handlesErrors(vertex)) branches.hasFallback.add(vertex);
      branches.ofVertex.push(branches.join(vertex));
    });
    return branches;
  }

  private constructor() {}

  /** With no reader, whether the source may be skipped at all. */
  maySkip(source: Vertex, reader: Vertex | undefined): boolean {
    const needed = this.ofVertex[source.rank] as Branch;
    return needed.sharedWith(reader ? (this.ofVertex[reader.rank] as Branch) : this.trunk) !== needed;
  }

  private join({ node, incoming }: Vertex): Branch {
    const arriving = incoming.filter(({ decides }) => decides).map((link) => this.ofLink(link));
    if (arriving.every((branch) => branch === arriving[0])) return arriving[0] ?? this.trunk;
    const branches = new Set(arriving);
    if (node.join === "all") return new Branch([...branches].reduce((a, b) => (a.depth >= b.depth ? a : b)));

    // Where every outcome of a gate leads here, so does whatever leads to the gate.
    for (const branch of branches) {
      const gate = this.gateOf.get(branch);
      if (gate && this.isCovered(gate, branches)) branches.add(branch.parent as Branch);
    }
    const shared = [...branches].reduce((a, b) => a.sharedWith(b));
    return branches.has(shared) ? shared : new Branch(shared);
  }

  private isCovered(gate: Vertex, branches: Set<Branch>): boolean {
    const outcomes = this.outcomes.get(gate) as Map<string, Branch>;
    if (outcomes.size < 2) return false;
    for (const branch of outcomes.values()) if (!branches.has(branch)) return false;
    return true;
  }

  private ofLink(link: Link): Branch {
    const { source } = link;
    const outer = this.ofVertex[source.rank] as Branch;
    if (!kindOf(source.node).choosesEdges && !this.hasFallback.has(source)) return outer;
    let outcomes = this.outcomes.get(source);
    if (!outcomes) {
      const names = new Set(source.outgoing.map(outcomeName));
      if (!kindOf(source.node).choosesEdges) names.add("completed");
      outcomes = new Map([...names].map((name) => [name, new Branch(outer)]));
      this.outcomes.set(source, outcomes);
      for (const branch of outcomes.values()) this.gateOf.set(branch, source);
    }
    return outcomes.get(outcomeName(link)) as Branch;
  }
}

function outcomeName({ edge }: Link): string {
  if (edge.on_error) return "failed";
  return edge.condition_key === undefined ? "completed" : `key ${edge.condition_key}`;
}
