import { closure, type Graph, handlesErrors, type Vertex } from "../graph";
import { getOwn, isObject, type Json, type JsonObject, type JsonSchema } from "../json";
import { kindOf } from "../nodes/index";
import { splitPlaceholders } from "../placeholder";
import { Branches } from "../validation/branches";
import { finishNow } from "../work";
import { type Catalogue, graphOf, resultSchema } from "./catalogue";
import type { EditableDefinition } from "./editable";

/** Where a template or a condition stands, which decides what it may read. */
export interface Site {
  /** Absent for the workflow's `output`. */
  nodeId?: string;
  field: "payload_tpl" | "for_each" | "input_mapping" | "output_mapping" | "condition_expr" | "output";
}

/** The shapes of what the host puts behind each namespace. */
export type HostNames = Partial<Record<"material" | "paths" | "config" | "secrets", JsonSchema>>;

/** Marks the result of a node that a branch may skip, which is best read with a fallback. */
export const MAY_BE_SKIPPED = "x-may-be-skipped";

/** Marks those of them that no other follows: where branches join, one of these has run. */
export const ENDS_BRANCH = "x-ends-branch";

const TEXT = { type: "string" };
const ERROR = { type: "object", properties: { code: TEXT, message: TEXT } };
const object = (properties: JsonObject): JsonObject => ({ type: "object", properties });

/** All that can be read at a site, as one JSON Schema whose properties are the namespaces. */
export function scopeSchema(
  definition: EditableDefinition,
  { nodeId, field }: Site,
  catalogue: Catalogue,
  { material = {}, paths = {}, config = {}, secrets = {} }: HostNames = {},
): JsonObject {
  const graph = graphOf(definition);
  const reader = nodeId === undefined ? undefined : graph.byId.get(nodeId);
  const context = resultsBefore(graph, reader, catalogue);
  const inputs = definition.input_schema ?? {};
  if (field === "condition_expr") return object({ ctx: context, inputs, material });

  const run = object({ id: TEXT, business_date: TEXT });
  const names: JsonObject = { context, inputs, material, run, config, paths };
  const node = reader?.node;
  if (node && kindOf(node).callsExecutor && field === "payload_tpl") names.secrets = secrets;
  if (node?.for_each !== undefined && field !== "for_each") {
    const [list] = typeof node.for_each === "string" ? splitPlaceholders(node.for_each) : [];
    const source = typeof list === "object" ? list.references[0] : undefined;
    names.item = (source && schemaAt(object(names), [source.namespace, ...source.path, "0"])) ?? {};
    names.index = { type: "integer" };
  }
  if (field === "output_mapping") {
    const child = catalogue.findSubWorkflow(node?.sub_def_id ?? "");
    names.sub = child ? resultsBefore(graphOf(child), undefined, catalogue) : {};
  }
  return object(names);
}

/** The results upstream of a reader, nearest first. With no reader, those of all nodes. */
function resultsBefore(graph: Graph, reader: Vertex | undefined, catalogue: Catalogue): JsonObject {
  const sources = reader ? [...closure(reader, "upstream")].slice(1) : graph.vertices.toReversed();
  const branches = graph.sorted.length === graph.vertices.length ? finishNow(Branches.of(graph)) : undefined;
  const skippable = new Set(sources.filter((source) => branches?.maySkip(source, reader)));
  const results = sources.map((source) => {
    const result = resultSchema(source.node, catalogue);
    const isLast = !source.outgoing.some(({ target, edge }) => skippable.has(target) && !edge.on_error);
    const notes = {
      title: source.node.label ?? "",
      [MAY_BE_SKIPPED]: skippable.has(source),
      [ENDS_BRANCH]: isLast && (skippable.has(source) || handlesErrors(source)),
    };
    return [source.node.id, { anyOf: handlesErrors(source) ? [result, object({ error: ERROR })] : [result], ...notes }];
  });
  return object(Object.fromEntries(results));
}

/** A schema and all that it may also be. */
function alternatives(schema: Json | undefined): JsonObject[] {
  if (!isObject(schema)) return [];
  const options = [schema.anyOf, schema.oneOf, schema.allOf].flatMap((list) => (Array.isArray(list) ? list : []));
  return [schema, ...options.flatMap(alternatives)];
}

/** The fields that a value of this schema may have. */
export function fieldsOf(schema: Json | undefined): Map<string, Json> {
  return new Map(
    alternatives(schema).flatMap(({ properties }) => (isObject(properties) ? Object.entries(properties) : [])),
  );
}

/** The JSON types that a schema names, less null. Empty if it names none. */
export function typeNames(schema: Json | undefined): string[] {
  const names = alternatives(schema).flatMap(({ type }) => type ?? []);
  return [...new Set(names.filter((name): name is string => typeof name === "string" && name !== "null"))];
}

export function schemaAt(schema: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce<Json | undefined>((outer, key) => {
    const list = /^\d+$/.test(key) ? alternatives(outer).find(({ items }) => items !== undefined) : undefined;
    return fieldsOf(outer).get(key) ?? getOwn(list, "items");
  }, schema);
}
