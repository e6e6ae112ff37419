import { FredicaError } from "../model/errors";
import { closure, handlesErrors, joinAdmits, type Vertex } from "../model/graph";
import { quoteAll } from "../model/suggest";
import { copyLedger, copyTree, holdsSettled, inheritOutside, inheritSkipped } from "./inheritance";
import type { RunNode } from "./run-node";
import type { RunState } from "./run-state";
import { NO_DETAIL, type Step } from "./step";
import { Untouched } from "./untouched";

const MOST_NAMED = 10;

/**
 * Keeps what an ended run of another version settled, unless the edit touched it or something before it. Refuses to
 * lose the record of an effect, which could then be done twice. `repeatable` has the task types that may run again.
 */
export function keepUntouched(step: Step, source: RunState, repeatable: ReadonlySet<string>): void {
  const { root, plan, header } = step.state;
  const start = header.start_node_id === null ? undefined : (plan.graph.byId.get(header.start_node_id) as Vertex);
  // A run that began part way keeps what it was given.
  const afresh = start && closure(start, "downstream");
  if (afresh) inheritOutside(step, afresh, source, {});
  const untouched = new Untouched(source, step.host);

  const keepInSlot = (earlier: RunNode, slot: RunNode): void => {
    for (const vertex of slot.plan.graph.sorted) {
      if (slot === root && afresh && !afresh.has(vertex)) continue;
      const [before, node] = [earlier.childNamed(vertex.node.id), slot.child(vertex.position)];
      const isFirst = vertex === start;
      if (!isFirst && node.undecidedEdges > 0) continue;
      if (isFirst || joinAdmits(vertex.node, node.takenEdges, node.deadEdges)) keep(before, node);
      else if (!before?.status || before.status === "skipped") inheritSkipped(step, node);
    }
  };
  const keep = (earlier: RunNode | undefined, node: RunNode): void => {
    if (!earlier || earlier.status === "skipped") return;
    const hasResult = earlier.status === "completed" || (earlier.handled && handlesErrors(node.spec.vertex));
    if (hasResult && untouched.isWhole(earlier, node.spec)) copyTree(step, earlier, node);
    else if (!holdsSettled(earlier) || !untouched.hasSameInput(earlier, node.spec)) return;
    else if (node.role === "slot") keepInSlot(earlier, node);
    else {
      step.record("node.items_inherited", node, NO_DETAIL, earlier.input);
      for (const [index, item] of earlier.children.entries()) if (item) keep(item, node.child(index));
    }
  };
  keepInSlot(source.root, root);

  const lost: string[] = [];
  for (const earlier of attemptsIn(source.root)) {
    const isDone = earlier.status === "completed" && !header.dry_run;
    const { task_type } = earlier.spec.definition;
    if (task_type === undefined) continue;
    if (!earlier.ledger?.size && (!isDone || repeatable.has(task_type))) continue;
    if (root.find(earlier.path)?.inherited || isInsideKept(root, earlier.path, afresh)) continue;
    const node = isDone ? undefined : unreachedAt(root, earlier);
    if (node) copyLedger(step, earlier, node);
    else lost.push(earlier.path);
  }
  if (lost.length === 0) return;
  const node_ids = lost.slice(0, MOST_NAMED);
  const message = `The newest version changes ${quoteAll(node_ids)}, or what leads there, and that has taken effect already. Resume the run's own version, or start the new one at a later node with from_run_id.`;
  throw new FredicaError("resume_conflict", message, { node_ids });
}

function attemptsIn(node: RunNode): RunNode[] {
  return node.role === "attempt" ? [node] : node.children.flatMap((child) => (child ? attemptsIn(child) : []));
}

/** What comes before a run's start node never runs in it, whether or not its records were kept. */
function isInsideKept(root: RunNode, path: string, afresh: ReadonlySet<Vertex> | undefined): boolean {
  const top = root.plan.graph.byId.get(path.split(/[.[]/)[0] as string);
  return afresh !== undefined && top !== undefined && !afresh.has(top);
}

/** The new run's task in the place of an unfinished one. An item has a place only in a list that was kept. */
function unreachedAt(root: RunNode, earlier: RunNode): RunNode | undefined {
  if (!earlier.parent) return root;
  const group = unreachedAt(root, earlier.parent);
  if (group?.role !== earlier.parent.role || (group.role === "each" && !group.input)) return undefined;
  const position = earlier.itemIndex ?? group.plan.graph.byId.get(earlier.spec.definition.id)?.position;
  const node = position === undefined ? undefined : group.child(position);
  return node?.role === earlier.role && node.spec.topic === earlier.spec.topic && !node.status ? node : undefined;
}
