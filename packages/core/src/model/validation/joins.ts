import type { Graph, Link, Vertex } from "../graph";
import { kindOf } from "../nodes/index";
import { quote } from "../suggest";
import { eachInTurn, type Work } from "../work";
import { atNode, type Problems } from "./problems";
import { ask, isGate, type Questions, sourcesIn, sweep } from "./reachability";

const isPlain = ({ edge, decides }: Link): boolean => decides && !edge.on_error && edge.condition_key === undefined;
const isKeyed = ({ edge, decides }: Link): boolean => decides && edge.condition_key !== undefined;

/** Refuses a node that a plain edge would start even when a branch beside it says no, unless its `join` is stated. */
export function* checkJoins(graph: Graph, problems: Problems): Work {
  const plainSources: Questions = new Map();
  const conditions: Questions = new Map();
  const atOrAfterGate = new Set<Vertex>();
  yield* eachInTurn(graph.sorted, (vertex) => {
    const { node, incoming } = vertex;
    const isAfterGate = incoming.some(({ source }) => atOrAfterGate.has(source));
    if (isAfterGate || isGate(vertex)) atOrAfterGate.add(vertex);
    if (!isAfterGate || incoming.length < 2 || node.join || kindOf(node).joinsBranches) return;
    for (const link of incoming) {
      if (isPlain(link)) ask(plainSources, link.source, vertex);
      if (isKeyed(link)) ask(conditions, link.source, vertex);
    }
  });

  const throughPorts = new Map<Vertex, Vertex>();
  const reported = new Set<Vertex>();
  const report = (vertex: Vertex, bypass: Vertex, branch: Vertex): void => {
    if (reported.has(vertex)) return;
    reported.add(vertex);
    problems.error(
      "ambiguous_join",
      atNode(vertex, "join"),
      `Node ${quote(vertex.node.id)} would run after ${quote(bypass.node.id)} even when the branch through ` +
        `${quote(branch.node.id)} is not taken. Set its join to "all" to require both, or to "any" if either is enough.`,
    );
  };

  yield* sweep(graph, plainSources, (target, askedBy, reach) => {
    for (const { source, decides } of target.incoming) {
      const [bypass] = sourcesIn(reach.gated(source) & askedBy, reach);
      if (bypass && decides) return report(target, bypass, source);
      if (bypass) throughPorts.set(target, source);
    }
  });
  yield* sweep(graph, conditions, (target, askedBy, reach) => {
    for (const link of target.incoming) {
      const [condition] = sourcesIn(isPlain(link) ? askedBy & ~reach.upstream(link.source) : 0, reach);
      if (condition) return report(target, link.source, condition);
    }
  });

  for (const [vertex, source] of throughPorts) {
    if (reported.has(vertex)) continue;
    const message = `Node ${quote(vertex.node.id)} runs even if a branch skips ${quote(source.node.id)}, as an edge between ports only carries data. To require it, add a plain edge from it and set join to "all". Otherwise set join to "any".`;
    problems.warn("ambiguous_join", atNode(vertex, "join"), message);
  }
}
