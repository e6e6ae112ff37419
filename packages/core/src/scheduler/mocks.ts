import { FredicaError } from "../model/errors";
import type { Json, JsonObject } from "../model/json";
import type { NodeType } from "../model/nodes/index";
import { didYouMean, quote } from "../model/suggest";
import { NODE_RULES } from "./nodes/index";
import { sentenceOf } from "./payload";
import type { Plan, PlanNode } from "./plan";
import { INDEXES } from "./run-state";

/** Refuses a mock that no node would use, or that its approval would not take as an answer. */
export function checkMocks(plan: Plan, mocks: JsonObject): void {
  for (const [path, mock] of Object.entries(mocks)) {
    const fault = faultOf(plan, path, mock);
    if (fault) throw new FredicaError("invalid_request", `mocks has ${quote(path)}, ${fault}`, { path });
  }
}

function faultOf(top: Plan, path: string, mock: Json): string | undefined {
  const hasIndex = path.includes("[");
  let plan: Plan | undefined = top;
  let spec: PlanNode | undefined;
  for (const part of path.split(".")) {
    const id = part.replace(INDEXES, "");
    spec = plan?.find(id);
    if (!spec) return `but there is no node ${quote(id)} there.${didYouMean(id, plan?.graph.byId.keys() ?? [])}`;
    if (hasIndex && (id !== part) !== Boolean(spec.forEach))
      return "which must have an index for each for_each, or none.";
    plan = spec.child;
  }
  if (!spec || !NODE_RULES[spec.definition.type as NodeType].takesMocks)
    return "but only a TASK or a WAIT can be mocked.";
  const errors = spec.portChecks.get(spec.definition.signal_schema)?.(mock) ?? [];
  return errors.length > 0 ? `which does not fit its signal_schema: ${sentenceOf(errors)}` : undefined;
}
