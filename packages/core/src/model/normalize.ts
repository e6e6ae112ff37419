import type { EdgeInput } from "./definition";
import { isObject, type Json, type JsonObject } from "./json";
import { mapInTurn, type Work } from "./work";

const IGNORED_FIELDS = ["version", "source_type", "parent_def_id", "created_at", "updated_at", "draft", "$schema"];
const NODE_TEMPLATES = ["payload_tpl", "input_mapping", "output_mapping"];

/**
 * Rewrites, in place, a definition as people type it into its one stored form. What it cannot make sense of is left as it is,
 * for validation to report and for a draft to keep. `adopt` vets each template that was given as JSON text.
 */
export function* normalizeDefinition(typed: JsonObject, adopt: (parsed: Json) => Json): Work<JsonObject> {
  const definition = withoutNulls(typed);
  for (const field of IGNORED_FIELDS) delete definition[field];
  if (Array.isArray(definition.nodes))
    definition.nodes = yield* mapInTurn(definition.nodes, (node) => normalizeNode(node, adopt));
  definition.edges ??= [];
  if (Array.isArray(definition.edges))
    definition.edges = yield* withIds(yield* mapInTurn(definition.edges, normalizeEdge));
  return definition;
}

function withoutNulls(object: JsonObject): JsonObject {
  for (const key of Object.keys(object)) if (object[key] === null) delete object[key];
  return object;
}

function normalizeNode(typed: Json, adopt: (parsed: Json) => Json): Json {
  if (!isObject(typed)) return typed;
  const node = withoutNulls(typed);
  stringify(node, "id");
  stringify(node, "label");
  stringify(node, "condition_expr");
  if (typeof node.type === "string") node.type = node.type.toUpperCase();
  if (typeof node.resources === "string") node.resources = [node.resources];
  for (const field of NODE_TEMPLATES) {
    const template = node[field];
    if (typeof template !== "string") continue;
    if (template.trim() === "") delete node[field];
    else node[field] = adopt(parsedIfJson(template));
  }
  for (const field of ["inputs", "outputs"]) {
    const ports = node[field];
    if (Array.isArray(ports)) node[field] = ports.map((port) => (isObject(port) ? withoutNulls(port) : port));
  }
  return node;
}

function normalizeEdge(typed: Json): Json {
  if (!isObject(typed)) return typed;
  const edge = withoutNulls(typed);
  for (const field of ["id", "source_node_id", "target_node_id", "condition_key"]) stringify(edge, field);
  return edge;
}

/** YAML reads `id: 1` and `condition_key: true` as a number and a boolean. */
function stringify(object: JsonObject, field: string): void {
  const value = object[field];
  if (typeof value === "number" || typeof value === "boolean") object[field] = String(value);
}

function parsedIfJson(text: string): Json {
  try {
    const parsed: Json = JSON.parse(text);
    return typeof parsed === "object" && parsed !== null ? parsed : text;
  } catch {
    return text;
  }
}

/** An edge in one line, such as `a->b`, `check:yes->b`, `a!->fallback` or `a.text->b.prompt`. */
export function describeEdge(edge: EdgeInput): string {
  const part = (mark: string, text: string | undefined): string => (text === undefined ? "" : `${mark}${text}`);
  const from = `${edge.source_node_id}${part(".", edge.source_handle)}${part(":", edge.condition_key)}`;
  return `${from}${edge.on_error ? "!" : ""}->${edge.target_node_id}${part(".", edge.target_handle)}`;
}

function withIds(edges: Json[]): Work<Json[]> {
  const used = new Set(edges.map((edge) => (isObject(edge) ? edge.id : undefined)));
  const copies = new Map<string, number>();
  return mapInTurn(edges, (edge) => {
    if (!isObject(edge) || edge.id !== undefined) return edge;
    if (Object.values(edge).some((value) => typeof value === "object")) return edge;
    const base = describeEdge(edge as EdgeInput);
    let id = base;
    while (used.has(id)) {
      const copy = (copies.get(base) ?? 1) + 1;
      copies.set(base, copy);
      id = `${base}#${copy}`;
    }
    used.add(id);
    return { id, ...edge };
  });
}
