import type { Definition, NodeTrace } from "@fredica/core/model";
import type { RunView } from "../run-context";

export interface TimelineRow {
  node: NodeTrace;
  depth: number;
  hasChildren: boolean;
}

/** The nodes that were reached, in that order, each followed by what is open inside it. */
export function timelineRows({ outline, trace, expanded }: RunView, withSkipped: boolean): TimelineRow[] {
  const rows: TimelineRow[] = [];
  const reachedIn = ({ nodes }: Definition, prefix: string): NodeTrace[] =>
    nodes.flatMap(({ id }) => trace.nodes.get(prefix + id) ?? []).sort((a, b) => a.order - b.order);
  const add = (node: NodeTrace, depth: number, child: Definition | undefined): void => {
    if (node.status === "skipped" && !withSkipped) return;
    rows.push({ node, depth, hasChildren: node.items.length > 0 || child !== undefined });
    if (!expanded.has(node.path)) return;
    for (const item of node.items) if (item) add(item, depth + 1, child);
    if (child && !outline.repeats(node.path)) addAll(child, `${node.path}.`, depth + 1);
  };
  const addAll = (definition: Definition, prefix: string, depth: number): void => {
    for (const node of reachedIn(definition, prefix)) add(node, depth, outline.workflowIn(outline.nodeAt(node.path)));
  };
  addAll(outline.definition, "", 0);
  return rows;
}
