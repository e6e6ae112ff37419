import { type Expression, parse, type AnyNode as Syntax } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { formatPath, isObject, type Json } from "../json";
import { splitPlaceholders } from "../placeholder";

/** Gives the new name of a path's last key, if it has one. A path starts with its namespace: `["context", "ask"]`. */
export type Rename = (path: readonly string[]) => string | undefined;

const KEY = /\.([\p{L}\p{M}\p{N}_$-]+)|\[(\d+)\]|\['([^'\\%]*)'\]|\["([^"\\]*)"\]/gu;
const POSSIBLE_READ = new RegExp(`(context|inputs|item)(?:${KEY.source})+`, "gu");
const JS_NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const NAMESPACE_OF = new Map([
  ["ctx", "context"],
  ["inputs", "inputs"],
]);

export function renameInTemplate(template: Json, rename: Rename): Json {
  if (typeof template === "string") return renameInText(template, rename);
  if (Array.isArray(template)) return template.map((item) => renameInTemplate(item, rename));
  if (!isObject(template)) return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, renameInTemplate(value, rename)]));
}

/** Each possible read gets its offset for a key, so that the engine's own parser says which of them are real. */
function renameInText(text: string, rename: Rename): string {
  const marked = text.replace(POSSIBLE_READ, (...match) => `${match[1]}[${match.at(-2)}]`);
  const real = new Set(
    splitPlaceholders(marked)
      .flatMap((part) => (typeof part === "string" ? [] : part.references))
      .map(({ namespace, path }) => `${namespace}[${path[0]}]`),
  );
  return text.replace(POSSIBLE_READ, (read, namespace: string, ...rest) => {
    if (!real.has(`${namespace}[${rest.at(-2)}]`)) return read;
    const path = [namespace];
    return read.replace(KEY, (written, dotted, index, single, double) => {
      path.push(dotted ?? index ?? single ?? double);
      const name = rename(path);
      return name === undefined ? written : formatPath([namespace, name]).slice(namespace.length);
    });
  });
}

/** How a condition reads a field: `.name`, or `["odd-name"]`. */
export function conditionAccessor(key: string, optional = false): string {
  if (JS_NAME.test(key)) return `${optional ? "?." : "."}${key}`;
  return `${optional ? "?." : ""}[${JSON.stringify(key)}]`;
}

/** An expression that does not parse is left as it is. Validation reports the old name once it does. */
export function renameInCondition(source: string, rename: Rename): string {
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
    const newName = (object: Syntax, key: string | undefined): string | undefined => {
      const path = key === undefined ? undefined : pathOf(object, ancestors as Syntax[]);
      return path && rename([...path, key as string]);
    };
    if (node.type === "MemberExpression") {
      const name = newName(node.object, keyOf(node));
      if (name !== undefined)
        edits.push({ start: node.object.end, end: node.end, text: conditionAccessor(name, node.optional) });
    } else if (node.type === "BinaryExpression" && node.operator === "in") {
      const name = newName(node.right, literalKey(node.left));
      if (name !== undefined) edits.push({ start: node.left.start, end: node.left.end, text: JSON.stringify(name) });
    }
  });
  return edits
    .sort((a, b) => b.start - a.start)
    .reduce((text, edit) => text.slice(0, edit.start - 1) + edit.text + text.slice(edit.end - 1), source);
}

/** Undefined unless it is a read of `ctx` or `inputs` whose every key is written out. */
function pathOf(node: Syntax, ancestors: readonly Syntax[]): string[] | undefined {
  if (node.type === "ParenthesizedExpression" || node.type === "ChainExpression")
    return pathOf(node.expression, ancestors);
  if (node.type === "MemberExpression") {
    const [outer, key] = [pathOf(node.object, ancestors), keyOf(node)];
    return outer && key !== undefined ? [...outer, key] : undefined;
  }
  if (node.type !== "Identifier") return undefined;
  const namespace = NAMESPACE_OF.get(node.name);
  return namespace && !ancestors.some((outer) => binds(outer, node.name)) ? [namespace] : undefined;
}

function binds(node: Syntax, name: string): boolean {
  if (!("params" in node)) return false;
  let isBound = false;
  full(node, (inner, _state, role) => {
    isBound ||= role === "VariablePattern" && (inner as { name?: string }).name === name;
  });
  return isBound;
}

function keyOf({ computed, property }: Syntax & { type: "MemberExpression" }): string | undefined {
  return computed ? literalKey(property) : (property as { name: string }).name;
}

function literalKey(node: Expression | Syntax): string | undefined {
  if (node.type === "Literal") return String(node.value);
  if (node.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}
