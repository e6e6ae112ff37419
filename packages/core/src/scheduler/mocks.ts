import { FredicaError } from "../model/errors";
import { FrozenJson } from "../model/frozen-json";
import { getOwn, type Json, type JsonObject } from "../model/json";
import { didYouMean, quote } from "../model/suggest";
import { sentenceOf } from "./payload";
import type { Plan, PlanNode } from "./plan";
import type { RunNode } from "./run-node";
import type { RunState } from "./run-state";

const INDEXES = /\[(?:0|[1-9]\d*)\]/g;

/** A path with no index stands for every item of a `for_each`. */
export function mockOf({ given: { mocks } }: RunState, { path }: RunNode): FrozenJson | undefined {
  const mock = [path, path.replace(INDEXES, "")].map((key) => getOwn(mocks, key)).find((value) => value !== undefined);
  return mock === undefined ? undefined : new FrozenJson(JSON.stringify(mock));
}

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
  if (spec?.kind !== "task" && spec?.kind !== "wait") return "but only a TASK or a WAIT can be mocked.";
  const errors = spec.parts.portChecks.get(spec.definition.signal_schema)?.(mock) ?? [];
  return errors.length > 0 ? `which does not fit its signal_schema: ${sentenceOf(errors)}` : undefined;
}
