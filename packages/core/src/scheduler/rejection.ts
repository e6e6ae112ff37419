import { closure, type Vertex } from "../model/graph";
import type { PlanNode } from "./plan";
import type { RunNode } from "./run-node";

type Path = readonly string[];

/**
 * Whether a "no" at this path of an approval's answer would let the run go on as a "yes" does: something follows the
 * approval, or the slot that it ends, and nothing there reads the verdict to decide.
 */
export function wouldIgnoreRejection(approval: RunNode, verdict: Path): boolean {
  for (let node = approval; node.parent; node = node.frame) {
    if (node.spec.vertex.outgoing.every(({ edge }) => edge.on_error)) continue;
    // In a slot's result, it is not known where the verdict stands.
    return !isDecidedAfter(node, verdict, node === approval);
  }
  return false;
}

function isDecidedAfter({ spec: { vertex }, frame }: RunNode, verdict: Path, isPlaced: boolean): boolean {
  const { id } = vertex.node;
  const specOf = ({ position }: Vertex): PlanNode => frame.plan.nodes[position] as PlanNode;
  const holdsIt = ([node, field]: Path): boolean =>
    node === undefined || (node === id && (!isPlaced || field === undefined || field === verdict[0]));
  const isIt = ([node, ...path]: Path): boolean => node === id && path.at(-1) === verdict[0];

  // A task or a slot that is handed the verdict itself, straight away, is trusted to act on it. A MERGE only passes it on.
  const isHanded = vertex.outgoing.some(({ target }) => {
    const follower = specOf(target);
    if (follower.role === "instant") return target.outgoing.length === 0 && readsOf(follower).some(holdsIt);
    return readsOf(follower).some(isIt);
  });
  if (isHanded) return true;

  const carriers = new Set<string | undefined>();
  const isRead = (path: Path): boolean => holdsIt(path) || carriers.has(path[0]);
  for (const later of [...closure(vertex, "downstream")].sort((a, b) => a.rank - b.rank).slice(1)) {
    const spec = specOf(later);
    if (spec.condition?.reads.some(({ root, path }) => root === "ctx" && isRead(path))) return true;
    if (spec.role === "instant" && readsOf(spec).some(isRead)) carriers.add(later.node.id);
  }
  return false;
}

/** The paths into earlier results that a node's templates and ports read, each beginning with a node's id. */
function readsOf({ payload, forEach, dataLinks }: PlanNode): Path[] {
  const references = [payload, forEach].flatMap(
    (template) => template?.placeholders.flatMap((it) => it.references) ?? [],
  );
  return [
    ...references.filter(({ namespace }) => namespace === "context").map(({ path }) => path),
    ...dataLinks.map(({ edge }) => [edge.source_node_id, edge.source_handle as string]),
  ];
}
