import { type Expression, parse, type AnyNode as Syntax } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { isObject, type Json } from "../json";
import { TEMPLATE_FIELDS } from "../parsed-fields";
import { splitPlaceholders } from "../placeholder";
import { type EditableDefinition, type EditableNode, reidentifyEdge } from "./editable";

/** From each old node id to its new one. */
export type Renames = ReadonlyMap<string, string>;

const POSSIBLE_READ = /context(?:\.([\p{L}\p{M}\p{N}_$-]+)|\[(\d+)\]|\['([^'\\%]*)'\]|\["([^"\\]*)"\])/gu;
const JS_NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** Renames nodes, and follows them in edges, templates, conditions and the output. */
export function renameNodes<Graph extends Pick<EditableDefinition, "nodes" | "edges" | "output">>(
  definition: Graph,
  renames: Renames,
): Graph {
  const unclaimed = new Map(renames);
  const nodes = definition.nodes.map((node) => {
    // Of two nodes with one id, edges belong to the first.
    const id = unclaimed.get(node.id) ?? node.id;
    unclaimed.delete(node.id);
    const next: EditableNode = { ...node, id };
    for (const field of TEMPLATE_FIELDS) {
      if (node[field] !== undefined) Object.assign(next, { [field]: renameInTemplate(node[field], renames) });
    }
    if (typeof node.condition_expr === "string") next.condition_expr = renameInCondition(node.condition_expr, renames);
    return JSON.stringify(next) === JSON.stringify(node) ? node : next;
  });

  const taken = new Set(definition.edges.map(({ id }) => id));
  const edges = definition.edges.map((edge) => {
    const [source, target] = [renames.get(edge.source_node_id), renames.get(edge.target_node_id)];
    if (source === undefined && target === undefined) return edge;
    const ends = { source_node_id: source ?? edge.source_node_id, target_node_id: target ?? edge.target_node_id };
    return reidentifyEdge(edge, { ...edge, ...ends }, taken);
  });

  const { output } = definition;
  return { ...definition, nodes, edges, ...(output !== undefined && { output: renameInTemplate(output, renames) }) };
}

export function renameInTemplate(template: Json, renames: Renames): Json {
  if (typeof template === "string") return renameInText(template, renames);
  if (Array.isArray(template)) return template.map((item) => renameInTemplate(item, renames));
  if (!isObject(template)) return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, renameInTemplate(value, renames)]));
}

/** Each possible read gets its offset for a key, so that the engine's own parser says which of them are real. */
function renameInText(text: string, renames: Renames): string {
  const marked = text.replace(POSSIBLE_READ, (...match) => (match[1] ? `context.${match[5]}` : `context[${match[5]}]`));
  const real = new Set(
    splitPlaceholders(marked)
      .flatMap((part) => (typeof part === "string" ? [] : part.references))
      .flatMap(({ namespace, path }) => (namespace === "context" ? [Number(path[0])] : [])),
  );
  return text.replace(POSSIBLE_READ, (whole, dotted, index, single, double, offset) => {
    const id = real.has(offset) ? renames.get(dotted ?? index ?? single ?? double) : undefined;
    return id === undefined ? whole : `context.${id}`;
  });
}

/** How a condition reads a field: `.name`, or `["odd-name"]`. */
export function conditionAccessor(key: string, optional = false): string {
  if (JS_NAME.test(key)) return `${optional ? "?." : "."}${key}`;
  return `${optional ? "?." : ""}[${JSON.stringify(key)}]`;
}

/** An expression that does not parse is left as it is. Validation reports the old name once it does. */
export function renameInCondition(source: string, renames: Renames): string {
  const wrapped = `(${source.replace(/;(\s*)$/, " $1")}\n)`;
  let program: Syntax;
  try {
    program = parse(wrapped, { ecmaVersion: 2022, preserveParens: true });
  } catch {
    return source;
  }

  const edits: { start: number; end: number; text: string }[] = [];
  fullAncestor(program, (visited, _state, ancestors) => {
    const node = visited as Syntax;
    const isResults = (object: Syntax): boolean => isCtx(object) && !(ancestors as Syntax[]).some(bindsCtx);
    if (node.type === "MemberExpression" && isResults(node.object)) {
      const key = node.computed ? literalKey(node.property) : (node.property as { name: string }).name;
      const id = key === undefined ? undefined : renames.get(key);
      if (id !== undefined)
        edits.push({ start: node.object.end, end: node.end, text: conditionAccessor(id, node.optional) });
    } else if (node.type === "BinaryExpression" && node.operator === "in" && isResults(node.right)) {
      const id = renames.get(literalKey(node.left) ?? "");
      if (id !== undefined) edits.push({ start: node.left.start, end: node.left.end, text: JSON.stringify(id) });
    }
  });
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start - 1) + edit.text + text.slice(edit.end - 1), source);
}

function isCtx(node: Syntax): boolean {
  if (node.type === "ParenthesizedExpression") return isCtx(node.expression);
  return node.type === "Identifier" && node.name === "ctx";
}

function bindsCtx(node: Syntax): boolean {
  if (!("params" in node)) return false;
  let binds = false;
  full(node, (inner, _state, role) => {
    binds ||= role === "VariablePattern" && isCtx(inner as Syntax);
  });
  return binds;
}

function literalKey(node: Expression | Syntax): string | undefined {
  if (node.type === "Literal") return String(node.value);
  if (node.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}
