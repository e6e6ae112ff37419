import type { Definition, WorkflowNode } from "@fredica/core/model";
import { itemIndexOf } from "@fredica/core/model";
import type { KitSettings } from "../../provider/fredica-provider";
import { translated } from "../../provider/translation";

/** The versions that a run pinned, by the paths that its events use. */
export class RunOutline {
  readonly definition: Definition;
  private readonly subWorkflows: Map<string, Definition>;
  private readonly indexes = new Map<Definition, Map<string, WorkflowNode>>();

  constructor(
    pinned: { definition: Definition; sub_workflows: Definition[] },
    translate: KitSettings["translate"] = (text) => text,
  ) {
    this.definition = translated(pinned.definition, translate);
    this.subWorkflows = new Map(pinned.sub_workflows.map((child) => [child.id, translated(child, translate)]));
  }

  nodeAt(path: string): WorkflowNode | undefined {
    let node: WorkflowNode | undefined;
    let owner: Definition | undefined = this.definition;
    for (const step of path.split(".")) {
      node = owner && this.indexOf(owner).get(step.replace(/\[\d+]$/, ""));
      owner = this.workflowIn(node);
    }
    return node;
  }

  workflowIn(node: WorkflowNode | undefined): Definition | undefined {
    return node?.type === "SUB_WORKFLOW" ? this.subWorkflows.get(node.sub_def_id) : undefined;
  }

  /** Whether the path is a whole `for_each`, and not one of its items. */
  repeats(path: string): boolean {
    const node = itemIndexOf(path) === undefined ? this.nodeAt(path) : undefined;
    return node !== undefined && "for_each" in node && node.for_each !== undefined;
  }

  titleOf(path: string): string {
    const node = this.nodeAt(path);
    const index = itemIndexOf(path);
    return node ? `${node.label || node.id}${index === undefined ? "" : ` [${index}]`}` : path;
  }

  private indexOf(definition: Definition): Map<string, WorkflowNode> {
    const index = this.indexes.get(definition) ?? new Map(definition.nodes.map((node) => [node.id, node]));
    this.indexes.set(definition, index);
    return index;
  }
}
