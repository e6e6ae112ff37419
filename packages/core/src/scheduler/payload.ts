import { FredicaError, permanentFailure } from "../model/errors";
import { describeValue } from "../model/field-issues";
import { type FreezeRules, FrozenJson, freeze } from "../model/frozen-json";
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../model/json";
import type { Limits } from "../model/limits";
import { identifierSchema } from "../model/nodes/fields";
import { MOST_RESOURCES } from "../model/nodes/task";
import { quote } from "../model/suggest";
import type { NodeScope } from "./node-scope";
import type { Plan } from "./plan";
import type { RunNode } from "./run-node";

export const rulesFor = (subject: string): FreezeRules => ({
  subject,
  sizeLimit: "resultBytes",
  invalidCode: "invalid_inputs",
});
const PAYLOAD = rulesFor("The payload");
const RESULT = rulesFor("The result");
const INPUTS = rulesFor("The set of inputs");

export const EMPTY_OBJECT = new FrozenJson("{}");

/** A node's template with its ports filled: a task's payload, a MERGE's result, or a slot's inputs. */
export function renderPayload(node: RunNode, scope: NodeScope): Json {
  const { payload, payloadFields, dataLinks, definition } = node.spec;
  if (dataLinks.length === 0 && !definition.inputs) return payload ? payload.render(scope) : {};

  const carried = carriedFields(node);
  const rendered = payloadFields
    ? Object.fromEntries(payloadFields.map(([name, field]) => [name, carried.has(name) ? null : field.render(scope)]))
    : (payload?.render(scope) ?? {});
  if (!isObject(rendered)) {
    throw permanentFailure("payload_invalid", "A node with ports needs a template that gives an object.");
  }
  const filled = { ...rendered };
  for (const [name, value] of carried) setOwn(filled, name, value);
  for (const { name, required } of definition.inputs ?? []) {
    if (Object.hasOwn(filled, name)) continue;
    const runInput = getOwn(scope.inputs, name);
    if (runInput !== undefined) setOwn(filled, name, runInput);
    else if (required) {
      const message = `The required input ${quote(name)} got no value from an edge, payload_tpl or the run's inputs.`;
      throw permanentFailure("payload_invalid", message);
    }
  }
  return filled;
}

function carriedFields(node: RunNode): Map<string, Json> {
  const fields = new Map<string, Json>();
  const sources = new Map<string, RunNode>();
  for (const link of node.spec.dataLinks) {
    const source = node.frame.children[link.source.position];
    if (!source?.takes(link)) continue;
    const port = link.edge.target_handle as string;
    const rival = sources.get(port);
    if (rival) {
      const message = `Both ${quote(rival.path)} and ${quote(source.path)} fed the input ${quote(port)}. Let only one of them run.`;
      throw permanentFailure("port_conflict", message);
    }
    sources.set(port, source);
    const value = getOwn(source.result, link.edge.source_handle as string);
    if (value !== undefined) fields.set(port, value);
  }
  return fields;
}

export function freezePayload(node: RunNode, scope: NodeScope): FrozenJson {
  const { payload, dataLinks, definition } = node.spec;
  if (!payload && dataLinks.length === 0 && !definition.inputs) return EMPTY_OBJECT;
  return freeze(renderPayload(node, scope), PAYLOAD, scope.limits);
}

/** The names in a task's `resources`. A placeholder may give a list of them. */
export function renderResources(node: RunNode, scope: NodeScope): string[] {
  const names = [node.spec.resources?.render(scope) ?? []]
    .flat()
    // One too many is enough to refuse it, and whole lists could fill the heap.
    .flatMap((each) => (Array.isArray(each) ? each.slice(0, MOST_RESOURCES + 1) : [each]))
    .map((name) => (typeof name === "number" ? `${name}` : name));
  if (names.length <= MOST_RESOURCES && names.every((name) => identifierSchema.safeParse(name).success)) {
    return [...new Set(names as string[])];
  }
  const message = `resources must give at most ${MOST_RESOURCES} names, each of 1 to 256 characters with no control character.`;
  throw permanentFailure("resource_invalid", message);
}

/** Stores what `produce` gives as a result. Going past a limit on the way is `result_too_large`. */
export function freezeResult(produce: () => unknown, limits: Limits, subject?: string): FrozenJson {
  try {
    return freeze(produce(), subject ? rulesFor(subject) : RESULT, limits);
  } catch (error) {
    if (!(error instanceof FredicaError)) throw error;
    throw permanentFailure(error.code === "limit_exceeded" ? "result_too_large" : "result_invalid", error.message);
  }
}

export function freezeInputs(inputs: unknown, limits: Limits): FrozenJson {
  if (isObject(inputs)) return freeze(inputs, INPUTS, limits);
  throw new FredicaError("invalid_inputs", `The inputs must be an object, not ${describeValue(inputs)}.`);
}

/** The inputs of a run or a slot, checked against its workflow's schema and with the defaults filled in. */
export function admitInputs(frozen: FrozenJson, plan: Plan, limits: Limits): FrozenJson {
  if (!plan.parts.checkInputs) return frozen;
  const withDefaults = frozen.copy() as JsonObject;
  const errors = plan.parts.checkInputs(withDefaults);
  if (errors.length === 0) return freeze(withDefaults, INPUTS, limits);
  const message = `The inputs do not fit the input_schema of ${quote(plan.definition.name)}: ${sentenceOf(errors)}`;
  throw new FredicaError("invalid_inputs", message, { errors });
}

export function sentenceOf(problems: readonly { message: string }[]): string {
  return `${problems.map(({ message }) => message.replace(/\.$/, "")).join("; ")}.`;
}
