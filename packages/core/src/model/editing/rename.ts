import { formatPath, getOwn, isObject, type Json } from "../json";
import { TEMPLATE_FIELDS } from "../parsed-fields";
import { splitPlaceholders } from "../placeholder";
import { type EditableDefinition, type EditableNode, hasDerivedId, identifyEdge } from "./editable";
import { type Rename, renameInCondition, renameInTemplate } from "./rename-reads";

/** From each old name to its new one. */
export type Renames = ReadonlyMap<string, string>;

/** Where a value is read, such as `["inputs", "address"]`. Null stands for any element of a list. */
export type ReadPath = readonly (string | null)[];

type Parts = Pick<EditableDefinition, "nodes" | "edges" | "output">;

/** Renames nodes, and follows them in edges, templates, conditions and the output. */
export function renameNodes<Graph extends Parts>(definition: Graph, renames: Renames): Graph {
  const unclaimed = new Map(renames);
  const followed = followFields(definition, ["context"], renames);
  const nodes = followed.nodes.map((node) => {
    // Of two nodes with one id, edges belong to the first.
    const id = unclaimed.get(node.id);
    unclaimed.delete(node.id);
    return id === undefined ? node : { ...node, id };
  });
  return { ...followed, nodes };
}

/** Makes all that reads the fields of `owner` read them by their new names. It leaves what declares them. */
export function followFields<Graph extends Parts>(definition: Graph, owner: ReadPath, renames: Renames): Graph {
  const rename: Rename = (path) =>
    path.length === owner.length + 1 && owner.every((key, depth) => key === null || key === path[depth])
      ? renames.get(path.at(-1) as string)
      : undefined;
  const nodes = definition.nodes.map((node) => {
    const next = followIn(node, rename, definition.edges);
    return JSON.stringify(next) === JSON.stringify(node) ? node : (next as EditableNode);
  });
  const { output } = definition;
  const edges = followInEdges(definition.edges, rename);
  return { ...definition, nodes, edges, ...(output !== undefined && { output: renameInTemplate(output, rename) }) };
}

function followIn(node: EditableNode, rename: Rename, edges: Parts["edges"]): object {
  const next = { ...node } as object as Record<string, Json>;
  const [list] = typeof next.for_each === "string" ? splitPlaceholders(next.for_each) : [];
  const source = typeof list === "object" ? list.references[0] : undefined;
  const withItem: Rename = (path) =>
    rename(path[0] === "item" && source ? [source.namespace, ...source.path, "0", ...path.slice(1)] : path);
  for (const field of TEMPLATE_FIELDS) {
    if (next[field] !== undefined) next[field] = renameInTemplate(next[field], withItem);
  }
  if (typeof next.condition_expr === "string") next.condition_expr = renameInCondition(next.condition_expr, rename);

  // A declared port that nothing fills takes the run's input of its own name.
  for (const port of Array.isArray(next.inputs) ? next.inputs : []) {
    const name = String(getOwn(port, "name"));
    const [input, payload = {}] = [rename(["inputs", name]), next.payload_tpl];
    if (input === undefined || !isObject(payload) || Object.hasOwn(payload, name)) continue;
    if (edges.some((edge) => edge.target_node_id === node.id && edge.target_handle === name)) continue;
    next.payload_tpl = { ...payload, [name]: `%${formatPath(["inputs", input])}%` };
  }
  return next;
}

function followInEdges(edges: Parts["edges"], rename: Rename): Parts["edges"] {
  const followed = edges.map((edge) => {
    const { source_node_id: source, target_node_id: target, source_handle: port } = edge;
    const changes = Object.entries({
      source_node_id: rename(["context", source]),
      target_node_id: rename(["context", target]),
      source_handle: port && rename(["context", source, port]),
    }).filter(([, name]) => name !== undefined);
    if (changes.length === 0) return { edge, needsId: false };
    return { edge: { ...edge, ...Object.fromEntries(changes) }, needsId: hasDerivedId(edge) };
  });
  const taken = new Set(followed.flatMap(({ edge, needsId }) => (needsId ? [] : edge.id)));
  return followed.map(({ edge, needsId }) => (needsId ? identifyEdge(edge, taken) : edge));
}
