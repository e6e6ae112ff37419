import type { DefinitionContent } from "../definition";
import type { Vertex } from "../graph";
import { getOwn, isObject, type Json, type JsonSchema } from "../json";
import { kindOf } from "../nodes/index";
import type { Surroundings } from "../nodes/node-kind";
import { type Placeholder, splitPlaceholders } from "../placeholder";
import { portMismatch, portsOfSchema } from "../ports";
import { shapeOf } from "../shape";
import { didYouMean, quote, quoteAll } from "../suggest";
import { atNode, type Problems } from "./problems";

/** Warns where a slot's sub-workflow does not take what the slot `gives`, or give what it `wants`. */
export function checkSlotContract(
  vertex: Vertex,
  child: DefinitionContent,
  known: Surroundings,
  problems: Problems,
): void {
  const { id, gives, wants, input_mapping = {}, output_mapping } = vertex.node;
  const opening = `Slot ${quote(id)}`;
  if (gives !== undefined && isObject(input_mapping)) {
    const given = portsOfSchema(gives).byName;
    for (const { name, schema, required } of portsOfSchema(child.input_schema).byName.values()) {
      const place = atNode(vertex, "input_mapping");
      const mismatch = portMismatch(given.get(name)?.schema, schema);
      if (mismatch) problems.warn("slot_unfit", place, `${opening} ${mismatch}, in the input ${quote(name)}.`);
      // A required one is reported as unconnected.
      if (required || Object.hasOwn(input_mapping, name) || getOwn(schema, "default") !== undefined) continue;
      const fix = didYouMean(name, given.keys()) || ` It gives ${quoteAll([...given.keys()])}.`;
      problems.warn("slot_unfit", place, `${opening} does not give the input ${quote(name)}.${fix}`);
    }
  }
  const fault = wants !== undefined && resultFault(wants, child, known, output_mapping);
  if (fault)
    problems.warn(
      "slot_unfit",
      atNode(vertex, output_mapping ? "output_mapping" : "sub_def_id"),
      `${opening}: ${fault}`,
    );
}

/** Why a workflow's output, or `mapping` over its nodes, is surely not what is wanted. Undefined if it may be. */
export function resultFault(
  wants: JsonSchema,
  { nodes, output }: Pick<DefinitionContent, "nodes" | "output">,
  known: Surroundings,
  mapping?: Json,
): string | undefined {
  const ofPlaceholder = (text: string): JsonSchema => {
    const [reference, other] = (splitPlaceholders(text)[0] as Placeholder).references;
    const [id, ...path] = reference?.path ?? [];
    const isOfNode = !other && reference?.namespace === (mapping === undefined ? "context" : "sub");
    const node = isOfNode ? nodes.find((each) => each.id === id) : undefined;
    if (!node || "for_each" in node) return {};
    const result = kindOf(node).result(node, known);
    return path.reduce((outer, key) => portsOfSchema(outer).byName.get(key)?.schema, result) ?? {};
  };
  const shape = shapeOf(mapping ?? output ?? {}, ofPlaceholder);
  const options = getOwn(wants, "anyOf");
  const faults = (Array.isArray(options) ? options : [wants]).map((option) => faultOf(shape, option as JsonSchema));
  return faults.every(Boolean)
    ? `${mapping === undefined ? "the output" : "the output mapping"} ${faults[0]}`
    : undefined;
}

function faultOf(shape: JsonSchema, wanted: JsonSchema): string | undefined {
  const mismatch = portMismatch(shape, wanted);
  if (mismatch) return `${mismatch}.`;
  const [given, asked] = [portsOfSchema(shape), portsOfSchema(wanted).byName];
  if (given.isOpen || asked.size === 0) return undefined;
  const missing = [...asked.keys()].filter((name) => !given.byName.has(name));
  for (const name of given.byName.keys()) {
    const guess = asked.has(name) ? undefined : didYouMean(name, missing);
    if (guess || (guess === "" && getOwn(wanted, "additionalProperties") === false))
      return `has ${quote(name)}, which is not wanted.${guess}`;
  }
  const needed = missing.filter((name) => asked.get(name)?.required);
  if (needed.length > 0) return `lacks ${quoteAll(needed)}. Add that.`;
  return missing.length === asked.size ? `has none of the wanted fields. Give one of ${quoteAll(missing)}.` : undefined;
}
