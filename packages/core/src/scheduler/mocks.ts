import { FredicaError } from "../model/errors";
import { FrozenJson } from "../model/frozen-json";
import { getOwn } from "../model/json";
import { didYouMean, quote } from "../model/suggest";
import type { Plan, PlanNode } from "./plan";
import type { RunNode } from "./run-node";
import type { RunState } from "./run-state";

const INDEXES = /\[(?:0|[1-9]\d*)\]/g;

/** A path with no index stands for every item of a `for_each`. */
export function mockOf({ given: { mocks } }: RunState, { path }: RunNode): FrozenJson | undefined {
  const mock = [path, path.replace(INDEXES, "")].map((key) => getOwn(mocks, key)).find((value) => value !== undefined);
  return mock === undefined ? undefined : new FrozenJson(JSON.stringify(mock));
}

/** Refuses a mock that no node would use. */
export function checkMocks(plan: Plan, paths: readonly string[]): void {
  for (const path of paths) {
    const fault = faultOf(plan, path);
    if (fault) throw new FredicaError("invalid_request", `mocks has ${quote(path)}, ${fault}`, { path });
  }
}

function faultOf(top: Plan, path: string): string | undefined {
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
  return spec?.kind === "task" || spec?.kind === "wait" ? undefined : "but only a TASK or a WAIT can be mocked.";
}
