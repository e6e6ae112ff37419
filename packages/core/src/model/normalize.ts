import { type EdgeInput, STAMP_FIELDS } from "./definition";
import { EdgeIds } from "./edge-ids";
import { numberProblemIn } from "./exact-numbers";
import { isObject, type Json, type JsonObject } from "./json";
import { parseJson } from "./parse-json";
import { eachInTurn, mapInTurn, type Work } from "./work";

const IGNORED_FIELDS = [...STAMP_FIELDS, "$schema"];
const EDGE_NAMES = ["id", "source_node_id", "target_node_id", "condition_key"];
const NODE_TEMPLATES = ["payload_tpl", "input_mapping", "output_mapping"];

/**
 * Rewrites, in place, a definition as people type it into its one stored form. What it cannot make sense of is left as it is,
 * for validation to report and for a draft to keep. `adopt` vets each template that was given as JSON text.
 */
export function* normalizeDefinition(definition: JsonObject, adopt: (parsed: Json) => Json): Work<JsonObject> {
  dropNulls(definition);
  for (const field of IGNORED_FIELDS) delete definition[field];
  const { nodes, edges = [] } = definition;
  if (Array.isArray(nodes)) yield* eachInTurn(nodes, (node) => isObject(node) && normalizeNode(node, adopt));
  definition.edges = Array.isArray(edges) ? yield* normalizeEdges(edges) : edges;
  return definition;
}

function dropNulls(object: JsonObject): void {
  for (const key in object) if (object[key] === null) delete object[key];
}

function normalizeNode(node: JsonObject, adopt: (parsed: Json) => Json): void {
  dropNulls(node);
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
    if (Array.isArray(ports)) for (const port of ports) if (isObject(port)) dropNulls(port);
  }
}

function* normalizeEdges(edges: Json[]): Work<Json[]> {
  const ids = new EdgeIds();
  yield* eachInTurn(edges, (edge) => {
    if (!isObject(edge)) return;
    dropNulls(edge);
    for (const field of EDGE_NAMES) stringify(edge, field);
    if (typeof edge.id === "string") ids.taken.add(edge.id);
  });
  return yield* mapInTurn(edges, (edge) => {
    if (!isObject(edge) || edge.id !== undefined) return edge;
    for (const field in edge) if (typeof edge[field] === "object") return edge;
    return { id: ids.derive(edge as EdgeInput), ...edge };
  });
}

/** YAML reads `id: 1` and `condition_key: true` as a number and a boolean. */
function stringify(object: JsonObject, field: string): void {
  const value = object[field];
  if (typeof value === "number" || typeof value === "boolean") object[field] = String(value);
}

function parsedIfJson(text: string): Json {
  const parsed = parseJson(text);
  return typeof parsed === "object" && parsed !== null && !numberProblemIn(text) ? parsed : text;
}
