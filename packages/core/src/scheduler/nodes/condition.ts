import type { Condition } from "../../model/condition";
import { messageOf, permanentFailure } from "../../model/errors";
import { type FreezeRules, FrozenJson, freeze } from "../../model/frozen-json";
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../../model/json";
import { quote, quoteAll } from "../../model/suggest";
import type { NodeScope } from "../node-scope";
import type { PlanNode } from "../plan";
import { CONDITION_TOPIC } from "../topics";
import type { NodeRules } from "./node-rules";

/** Its attempt evaluates the expression over `conditionScope`, in the sandbox, and ends with `chooseBranches`. */
export const condition: NodeRules = {
  role: "attempt",
  start: (step, node) => step.queue(node),
  topic: () => CONDITION_TOPIC,
  faultOfGiven(result) {
    const keys = getOwn(result, "keys");
    return Array.isArray(keys) && keys.every((key) => typeof key === "string")
      ? undefined
      : 'must be like { "keys": ["true"] }';
  },
};

type Path = readonly string[];

const SCOPE: FreezeRules = { subject: "It", sizeLimit: "resultBytes", invalidCode: "invalid_inputs" };

/** JSON of `{ ctx, inputs, material }` with only what a condition reads, so that large results cost it nothing. */
export function conditionScope({ reads }: Condition, scope: NodeScope): string {
  const pathsIn = (root: string): Path[] => reads.filter((read) => read.root === root).map(({ path }) => path);
  const part = (namespace: string, paths: Path[]): Json =>
    project(paths, (key) => scope.read({ namespace, path: key === undefined ? [] : [key] }));
  const visible = {
    ctx: part("context", pathsIn("ctx")),
    inputs: part("inputs", pathsIn("inputs")),
    material: part("material", pathsIn("material")),
  };
  const { conditionBytes } = scope.limits;
  try {
    return freeze(visible, SCOPE, { ...scope.limits, resultBytes: conditionBytes, jsonDepth: Number.POSITIVE_INFINITY })
      .text;
  } catch (error) {
    const message = `The condition reads more data than limits.conditionBytes (${conditionBytes}) allows.`;
    throw permanentFailure("condition_error", error instanceof RangeError ? messageOf(error) : message);
  }
}

/** An object cut down to some paths. `read` gives one of its fields or, with no key, all of it. */
function project(paths: Path[], read: (key?: string) => Json | undefined): Json {
  if (paths.some((path) => path.length === 0)) return read() ?? {};
  const byKey = new Map<string, Path[]>();
  for (const [key, ...rest] of paths) {
    const below = byKey.get(key as string);
    if (below) below.push(rest);
    else byKey.set(key as string, [rest]);
  }
  const projected: JsonObject = {};
  for (const [key, below] of byKey) {
    const value = read(key);
    if (value === undefined) continue;
    const readField = (field?: string): Json | undefined => (field === undefined ? value : getOwn(value, field));
    setOwn(projected, key, isObject(value) ? project(below, readField) : value);
  }
  return projected;
}

/** A CONDITION's result for what its expression gave. Edges outside a partial run count too. */
export function chooseBranches({ vertex }: PlanNode, value: boolean | string | string[]): FrozenJson {
  const available = new Set(vertex.outgoing.flatMap(({ edge }) => edge.condition_key ?? []));
  const wanted = Array.isArray(value) ? [...new Set(value)] : [String(value)];
  const keys = wanted.filter((key) => available.has(key));
  if (keys.length === 0 && available.has("default")) keys.push("default");
  if (keys.length === 0 && wanted.length > 0 && typeof value !== "boolean") {
    const known = available.size > 0 ? `Its edges have ${quoteAll([...available])}.` : "It has no keyed edge.";
    const message = `The condition gave ${quoteAll(wanted)}. ${known} Add an edge with that key, or one keyed ${quote("default")}.`;
    throw permanentFailure("condition_unmatched", message);
  }
  return new FrozenJson(JSON.stringify({ keys }));
}
