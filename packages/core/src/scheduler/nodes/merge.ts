import { freezeResult, renderPayload } from "../payload";
import type { NodeRules } from "./node-rules";

export const merge: NodeRules = {
  role: "instant",
  start(step, node) {
    const result = freezeResult(() => renderPayload(node, step.scopeOf(node)), step.host.limits);
    step.complete(node, result);
  },
};
