import { freezePayload } from "../payload";
import { taskTopic } from "../topics";
import type { NodeRules } from "./node-rules";

export const task: NodeRules = {
  role: "attempt",
  takesMocks: true,
  start: (step, node) => step.queue(node),
  topic: ({ task_type }) => taskTopic(task_type as string),
  // One that holds secrets is made by its attempt, which can look them up and mask them.
  payload: (step, node) => (node.spec.secretNames.length === 0 ? freezePayload(node, step.scopeOf(node)) : null),
};
