import { NODE_ID } from "../definition";
import type { Graph, Link } from "../graph";
import { kindOf } from "../nodes/index";
import { didYouMean, quote } from "../suggest";
import { eachInTurn, type Work } from "../work";
import type { SoundParts } from "./fields";
import { atEdge, type Problems } from "./problems";

/** Checks ids, the ends and keys of edges, and cycles. */
export function* checkStructure(parts: SoundParts, graph: Graph, problems: Problems): Work {
  yield* checkNodeIds(parts, graph, problems);
  yield* checkEdgeEnds(parts, graph, problems);
  yield* eachInTurn(graph.vertices, ({ outgoing }) => {
    for (const link of outgoing) checkKey(link, problems);
  });
  for (const cycle of graph.cycles()) {
    const closing = cycle.at(-1) as Link;
    const path = [closing.target, ...cycle.map(({ target }) => target)].map(({ node }) => node.id).join(" → ");
    const place = { ...atEdge(closing), node_id: closing.target.node.id };
    problems.error("cycle", place, `The edges form a cycle: ${path}. Remove one of them.`);
  }
}

function checkNodeIds({ nodes }: SoundParts, graph: Graph, problems: Problems): Work {
  return eachInTurn(nodes, (node, position) => {
    if (!node) return;
    const place = { node_id: node.id, path: ["nodes", position, "id"] };
    if (!NODE_ID.test(node.id)) {
      const rule = 'Use 1 to 200 letters, digits, "_" and "-", and put other text in its label.';
      problems.error("invalid_node_id", place, `${quote(node.id)} cannot be a node id. ${rule}`);
    }
    if (graph.byId.get(node.id)?.position !== position) {
      problems.error("duplicate_node_id", place, `Two nodes have the id ${quote(node.id)}. Rename one.`);
    }
  });
}

function checkEdgeEnds({ edges }: SoundParts, graph: Graph, problems: Problems): Work {
  const ids = new Set<string>();
  return eachInTurn(edges, (edge, position) => {
    if (!edge) return;
    const report = (code: string, field: string, fault: string): void =>
      problems.error(code, { edge_id: edge.id, path: ["edges", position, field] }, `Edge ${quote(edge.id)} ${fault}`);

    if (ids.has(edge.id)) report("invalid_field", "id", "has the id of another edge. Change it, or leave it out.");
    ids.add(edge.id);
    for (const field of ["source_node_id", "target_node_id"] as const) {
      if (graph.byId.has(edge[field])) continue;
      const fix = didYouMean(edge[field], graph.byId.keys()) || " Add the node, or remove the edge.";
      report("unknown_node", field, `names ${quote(edge[field])}, which is not a node.${fix}`);
    }
    if ((edge.source_handle === undefined) !== (edge.target_handle === undefined)) {
      const missing = edge.source_handle === undefined ? "source_handle" : "target_handle";
      report("invalid_field", missing, `has a port at only one end. Add ${missing}, or remove the other handle.`);
    }
  });
}

function checkKey(link: Link, problems: Problems): void {
  const { edge, source } = link;
  if (source.node.type === undefined) return;
  const needsKey = kindOf(source.node).choosesEdges === true && !edge.on_error;
  if (needsKey === (edge.condition_key !== undefined)) return;

  const place = atEdge(link, "condition_key");
  if (needsKey) {
    const fix = 'Add a condition_key, such as "true", "false" or "default".';
    problems.error("missing_condition_key", place, `Edge ${quote(edge.id)} leaves a CONDITION. ${fix}`);
  } else {
    const cause = edge.on_error ? "is an on_error edge" : `leaves a ${source.node.type}, not a CONDITION`;
    problems.error("unexpected_condition_key", place, `Edge ${quote(edge.id)} ${cause}. Remove its condition_key.`);
  }
}
