import type { Vertex } from "../model/graph";
import type { Template } from "../model/template";
import type { PlanNode } from "./plan";
import type { RunNode } from "./run-node";

type Path = readonly string[];
/** Where the verdict stands in the results of a slot's nodes, by node id. */
type Places = Map<string, Path[]>;

/** A read of an earlier result, whose path begins with a node's id, and where it goes in the value that is built. */
interface Read {
  readonly path: Path;
  readonly at: Path;
}

/** In one result. Each MERGE of a chain could double them. */
const MOST_PLACES = 16;

/**
 * Whether a "no" at this path of an approval's answer would let the run go on as a "yes" does: something follows the
 * approval, or the slot that it ends, and nothing there reads the verdict to decide.
 */
export function wouldIgnoreRejection(approval: RunNode, verdict: Path): boolean {
  for (let node = approval, within = [verdict]; node.parent; node = node.frame) {
    const { spec, frame, itemIndex } = node;
    const specOf = ({ position }: Vertex): PlanNode => frame.plan.nodes[position] as PlanNode;
    const item = itemIndex === undefined ? [] : [`${itemIndex}`];
    const places: Places = new Map([[spec.definition.id, within.map((place) => [...item, ...place])]]);
    const next = spec.vertex.outgoing.flatMap(({ edge, target }) => (edge.on_error ? [] : [target]));

    for (const later of downstreamOf(next).map(specOf)) {
      const asked = later.condition?.reads.flatMap(({ root, path }) => (root === "ctx" ? [{ path, at: [] }] : []));
      if (asked && carried(asked, places).length > 0) return false;
      const copies = later.role === "instant" ? carried(readsOf(later), places) : [];
      if (copies.length > 0) places.set(later.definition.id, copies);
    }

    // A last MERGE only passes the verdict on. A task or a slot that is handed the verdict itself is trusted to act on it.
    const followers = next.filter(({ node, outgoing }) => outgoing.length > 0 || !places.has(node.id));
    if (followers.length > 0) return !followers.map(specOf).every((follower) => isHanded(follower, places));
    const { outputMapping } = frame.spec;
    within = carried(outputMapping ? readsIn(outputMapping, "sub") : readsIn(frame.plan.output), places);
  }
  return false;
}

function downstreamOf(starts: readonly Vertex[]): Vertex[] {
  const found = new Set(starts);
  for (const { outgoing } of found) for (const { target } of outgoing) found.add(target);
  return [...found].sort((a, b) => a.rank - b.rank);
}

function isHanded(follower: PlanNode, places: Places): boolean {
  if (follower.role !== "attempt" && follower.role !== "slot") return false;
  // The read holds the verdict and no more.
  return readsOf(follower).some(({ path }) => carried([{ path, at: [] }], places).some((rest) => rest.length === 0));
}

/** Where the verdict stands in a value that is built of these reads. */
function carried(reads: readonly Read[], places: Places): Path[] {
  const found = reads.flatMap(({ path, at }) =>
    (path[0] === undefined ? [...places.keys()] : [path[0]])
      .flatMap((id) => places.get(id)?.map((place) => [id, ...place]) ?? [])
      .filter((place) => path.every((key, depth) => key === (place[depth] ?? key)))
      .map((place) => [...at, ...place.slice(path.length)]),
  );
  return found.slice(0, MOST_PLACES);
}

function readsOf({ payload, dataLinks }: PlanNode): Read[] {
  const ports = dataLinks.map(({ edge }) => ({
    path: [edge.source_node_id, edge.source_handle as string],
    at: [edge.target_handle as string],
  }));
  return [...readsIn(payload), ...ports];
}

function readsIn(template: Template | undefined, wanted = "context"): Read[] {
  return (template?.placeholders ?? []).flatMap(({ references, at }) =>
    references.flatMap(({ namespace, path }) => (namespace === wanted ? [{ path, at: at.map(String) }] : [])),
  );
}
