import type { Graph, Vertex } from "../graph";
import { didYouMean, quote } from "../suggest";
import { eachInTurn, type Work } from "../work";
import { Branches } from "./branches";
import type { Place, Problems } from "./problems";
import { ask, plainlyUpstream, type Questions, sourcesIn, sweep } from "./reachability";

/** Where a read stands, and the start of a message about it. It is worked out only if there is something to say. */
export type Mention = () => { readonly place: Place; readonly opening: string };

export interface NodeRead {
  /** Undefined for the workflow's `output`, which comes after every node. */
  readonly reader: Vertex | undefined;
  readonly id: string;
  /** It fails if that node has no result. */
  readonly insists: boolean;
  readonly mention: Mention;
  /** How to write a fallback where it stands. */
  readonly fallback: string;
}

/** Where the checks of templates and conditions send the reads that they find. */
export interface Reads {
  readonly nodes: NodeReads;
  input(key: string, mention: Mention): void;
}

/** Gathers the doubtful reads of nodes' results, then checks them together, which is far cheaper than one search for each. */
export class NodeReads {
  private readonly doubtful: { read: NodeRead; source: Vertex; maySkip: boolean }[] = [];
  private readonly questions: Questions = new Map();
  private readonly isPlainlyUpstream: ReturnType<typeof plainlyUpstream>;

  static *of(graph: Graph, problems: Problems): Work<NodeReads> {
    return new NodeReads(graph, yield* Branches.of(graph), problems);
  }

  private constructor(
    private readonly graph: Graph,
    private readonly branches: Branches,
    private readonly problems: Problems,
  ) {
    this.isPlainlyUpstream = plainlyUpstream(graph);
  }

  add(read: NodeRead): void {
    const { id, reader } = read;
    const source = this.graph.byId.get(id);
    if (!source) {
      const { place, opening } = read.mention();
      const message = `${opening}, but there is no node ${quote(id)}.${didYouMean(id, this.graph.byId.keys())}`;
      this.problems.error("unknown_reference", place, message);
      return;
    }
    // Nothing can be said of order on or after a cycle, which is reported by itself.
    if (source.rank < 0 || (reader && reader.rank < 0)) return;
    const needsSearch = reader !== undefined && !this.isPlainlyUpstream(source, reader);
    const maySkip = read.insists && this.branches.maySkip(source, reader);
    if (needsSearch) ask(this.questions, source, reader);
    if (needsSearch || maySkip) this.doubtful.push({ read, source, maySkip });
  }

  *check(): Work {
    const notUpstream: Questions = new Map();
    yield* sweep(this.graph, this.questions, (reader, askedBy, reach) => {
      for (const source of sourcesIn(askedBy & ~reach.upstream(reader), reach)) ask(notUpstream, source, reader);
    });
    yield* eachInTurn(this.doubtful, ({ read: { reader, id, mention, fallback }, source, maySkip }) => {
      if (reader && notUpstream.get(source)?.has(reader)) {
        const { place, opening } = mention();
        const reason =
          source === reader
            ? "a node cannot read its own result."
            : `${quote(id)} is not upstream of it. Add an edge from ${quote(id)}, so that it runs first.`;
        this.problems.error("reference_not_upstream", place, `${opening}, but ${reason}`);
      } else if (maySkip) {
        const { place, opening } = mention();
        const message = `${opening}, but a branch may skip ${quote(id)}. Add a fallback with ${fallback}.`;
        this.problems.warn("reference_may_be_skipped", place, message);
      }
    });
  }
}
