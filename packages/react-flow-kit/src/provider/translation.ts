import { type EditableNode, getOwn, type Json } from "@fredica/core/model";
import type { KitSettings } from "./fredica-provider";

interface Worded {
  id?: string;
  parent_def_id?: string | null;
  nodes?: readonly EditableNode[];
}

/** A workflow, or its summary, in the host's words. It is only for showing. */
export function translated<Workflow extends Worded>(workflow: Workflow, translate: KitSettings["translate"]): Workflow {
  const reworded = (source: unknown, id: string, ...fields: string[]): object =>
    Object.fromEntries(
      fields.flatMap((field) => {
        const text = getOwn(source as Json, field);
        return typeof text === "string" ? [[field, translate(text, id)]] : [];
      }),
    );
  const { id = "", parent_def_id, nodes } = workflow;
  return {
    ...workflow,
    ...reworded(workflow, parent_def_id ?? id, "name", "description"),
    ...(nodes && { nodes: nodes.map((node) => ({ ...node, ...reworded(node, node.id, "label") })) }),
  };
}
