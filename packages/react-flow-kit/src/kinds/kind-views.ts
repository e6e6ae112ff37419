import { type EditableNode, getOwn, type Json, type NodeType } from "@fredica/core/model";
import { condition } from "./condition";
import type { KindView } from "./kind-view";
import { merge } from "./merge";
import { subWorkflow } from "./sub-workflow";
import { task } from "./task";
import { wait } from "./wait";

/** Every kind of node, in the palette's order. */
export const KIND_VIEWS: { [Type in NodeType]: KindView<Type> } = {
  TASK: task,
  CONDITION: condition,
  WAIT: wait,
  MERGE: merge,
  SUB_WORKFLOW: subWorkflow,
};

/** Undefined for a type that a draft has misspelt. */
export function viewOf(type: NodeType | undefined): KindView<NodeType, EditableNode> | undefined {
  return getOwn(KIND_VIEWS as object as Json, type ?? "") as KindView<NodeType, EditableNode> | undefined;
}
