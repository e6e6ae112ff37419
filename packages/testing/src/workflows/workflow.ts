import type { DefinitionInput, JsonObject, WorkflowNode } from "@fredica/core";

/** A definition with all that it needs to run. */
export interface Workflow {
  readonly definition: DefinitionInput;
  readonly subWorkflows: readonly (DefinitionInput & { id: string })[];
  readonly inputs: JsonObject;
}

export function childOf({ subWorkflows }: Workflow, node: WorkflowNode): DefinitionInput | undefined {
  return node.type === "SUB_WORKFLOW" ? subWorkflows.find(({ id }) => id === node.sub_def_id) : undefined;
}

/** The sub-workflows in a slot, at every depth. */
export function workflowsIn(workflow: Workflow, node: WorkflowNode): DefinitionInput[] {
  const child = childOf(workflow, node);
  return child ? [child, ...child.nodes.flatMap((inner) => workflowsIn(workflow, inner))] : [];
}

/** The node that a path such as `slot[3].inner` is a record of. */
export function nodeAt(workflow: Workflow, path: string): WorkflowNode {
  let node: WorkflowNode | undefined;
  for (const step of path.split(".")) {
    const [id] = step.split("[");
    node = (node ? childOf(workflow, node) : workflow.definition)?.nodes.find((each) => each.id === id);
    if (!node) throw new Error(`The workflow has no node "${path}".`);
  }
  return node as WorkflowNode;
}

/** The path that stands for the same node in every item of a `for_each`. */
export function withoutIndexes(path: string): string {
  return path.replace(/\[\d+\]/g, "");
}

/** Whether a path is that of a node, or of anything inside it. */
export function isWithin(path: string, outer: string): boolean {
  return path.startsWith(outer) && [undefined, ".", "["].includes(path[outer.length]);
}

/** A node's id with those of its ancestors, or of its descendants. */
export function relatives(
  { edges = [] }: Pick<DefinitionInput, "edges">,
  id: string,
  side: "ancestors" | "descendants",
): Set<string> {
  const found = new Set([id]);
  for (const known of found) {
    for (const { source_node_id, target_node_id } of edges) {
      const [near, far] = side === "ancestors" ? [target_node_id, source_node_id] : [source_node_id, target_node_id];
      if (near === known) found.add(far);
    }
  }
  return found;
}
