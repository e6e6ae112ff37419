import { NodeScope } from "../node-scope";
import { admitInputs, EMPTY_OBJECT, freezeInputs, freezeResult, renderPayload } from "../payload";
import { errorOf, NO_DETAIL } from "../step";
import type { NodeRules } from "./node-rules";

/** A slot, or the run itself. */
export const subWorkflow: NodeRules = {
  role: "slot",
  start(step, slot) {
    const { limits } = step.host;
    const inputs = step.fitted(freezeInputs(renderPayload(slot, step.scopeOf(slot)), limits));
    step.record("node.started", slot, NO_DETAIL, admitInputs(inputs, slot.plan, limits));
  },
  result(step, slot) {
    const { state, host } = step;
    const { outputMapping } = slot.spec;
    const template = outputMapping ?? slot.plan.output;
    if (!template) return slot.parent ? EMPTY_OBJECT : null;
    const scope = outputMapping ? step.scopeOf(slot) : new NodeScope(state, host, slot, undefined);
    try {
      return freezeResult(() => template.render(scope), host.limits);
    } catch (error) {
      const stoppedEarly = !slot.parent && state.header.target_node_id !== null;
      if (stoppedEarly && errorOf(error).code === "template_unresolved") return null;
      throw error;
    }
  },
};
