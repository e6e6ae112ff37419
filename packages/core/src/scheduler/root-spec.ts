import type { Vertex } from "../model/graph";
import { type Plan, PlanNode } from "./plan";

const ROOT: Vertex = {
  node: { id: "", type: "SUB_WORKFLOW", sub_def_id: "" },
  position: 0,
  rank: 0,
  incoming: [],
  outgoing: [],
};
const rootSpecs = new WeakMap<Plan, PlanNode>();

/** A run's root is a slot whose child is the whole workflow. */
export function rootSpecOf(plan: Plan): PlanNode {
  let spec = rootSpecs.get(plan);
  if (!spec) {
    spec = new PlanNode(ROOT, { children: new Map([["", plan]]), portChecks: new Map() });
    rootSpecs.set(plan, spec);
  }
  return spec;
}
