import type { NodeType } from "../../model/nodes/index";
import type { RunNode } from "../run-node";
import { condition } from "./condition";
import { forEach } from "./for-each";
import { merge } from "./merge";
import type { NodeRules } from "./node-rules";
import { subWorkflow } from "./sub-workflow";
import { task } from "./task";
import { wait } from "./wait";

export const NODE_RULES: Record<NodeType, NodeRules> = {
  TASK: task,
  CONDITION: condition,
  MERGE: merge,
  SUB_WORKFLOW: subWorkflow,
  WAIT: wait,
};

/** A node with `for_each` only holds its items, and each of those follows the rules of the node's kind. */
export function rulesOf({ role, spec }: RunNode): NodeRules {
  return role === "each" ? forEach : NODE_RULES[spec.definition.type as NodeType];
}
