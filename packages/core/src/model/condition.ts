import { type MemberExpression, parse, type AnyNode as Syntax } from "acorn";
import { fullAncestor } from "acorn-walk";

const ROOTS = ["ctx", "inputs", "material"] as const;
export type ConditionRoot = (typeof ROOTS)[number];

/** Everything at and below a path may be read. */
export interface ConditionRead {
  readonly root: ConditionRoot;
  readonly path: readonly string[];
  /** It throws if the first key of the path is missing, as `ctx.a.b` does and `ctx.a?.b` does not. */
  readonly insists: boolean;
}

export interface Condition {
  readonly expression: string;
  readonly reads: readonly ConditionRead[];
  /** Names that it reads a field of and does not bind, such as `Math`, or a mistaken `context`. */
  readonly freeNames: readonly string[];
  /** Its numbers, as they are written. */
  readonly numbers: readonly string[];
  /** It gives a boolean whatever it reads. */
  readonly isBoolean: boolean;
}

const INDIRECT_ACCESS = new Set(["eval", "Function", "globalThis", "arguments"]);
const COMPARISONS = new Set(["==", "!=", "===", "!==", "<", "<=", ">", ">=", "in", "instanceof"]);

/** Parses an expression and finds what it reads. Throws a `SyntaxError` that says where it is wrong. */
export function analyzeCondition(source: string): Condition {
  const { expression, syntax } = parseExpression(source);
  const reads: ConditionRead[] = [];
  const numbers: string[] = [];
  const used = new Set<string>();
  const bound = new Set<string>();
  const opaqueRoots = new Set<ConditionRoot>();

  fullAncestor(syntax, (visited, _state, ancestors, role) => {
    const node = visited as Syntax;
    if (node.type === "ThisExpression" || (node.type === "Identifier" && INDIRECT_ACCESS.has(node.name))) {
      for (const root of ROOTS) opaqueRoots.add(root);
    }
    if (node.type === "Literal" && typeof node.value === "number") numbers.push(`${node.raw}`.replaceAll("_", ""));
    if (node.type === "Identifier" && role === "VariablePattern") bound.add(node.name);
    if (node.type === "MemberExpression" && node.object.type === "Identifier") used.add(node.object.name);
    const root = node.type === "Identifier" && ROOTS.find((name) => name === node.name);
    if (!root) return;
    // Where the expression binds the name itself, `ctx.a` may have nothing to do with a node.
    if (role === "VariablePattern") opaqueRoots.add(root);
    else reads.push(readAt(root, ancestors as Syntax[]));
  });

  return {
    expression,
    reads: [
      ...reads.filter(({ root }) => !opaqueRoots.has(root)),
      ...[...opaqueRoots].map((root) => ({ root, path: [], insists: false })),
    ],
    freeNames: [...used].filter((name) => !bound.has(name)),
    numbers,
    isBoolean: givesBoolean(syntax),
  };
}

function parseExpression(source: string): { expression: string; syntax: Syntax } {
  const expression = source.trimEnd().replace(/;$/, "");
  if (expression === "") throw new SyntaxError("it is empty");
  let program: ReturnType<typeof parse>;
  try {
    program = parse(`(${expression}\n)`, { ecmaVersion: 2022, preserveParens: false });
  } catch (error) {
    const { message, pos = 0 } = error as SyntaxError & { pos?: number };
    const place = pos > expression.length ? "at its end" : `at character ${pos}`;
    throw new SyntaxError(`${message.replace(/ \(\d+:\d+\)$/, "")} ${place}`);
  }
  const [statement, ...others] = program.body;
  // `a) + (b` parses once it is wrapped, but then the tree starts at the wrapping bracket.
  if (statement?.type !== "ExpressionStatement" || others.length > 0 || statement.expression.start === 0) {
    throw new SyntaxError("its brackets do not match");
  }
  return { expression, syntax: statement.expression };
}

/** Follows `ctx.a["b"].c` outwards from its identifier, which is the last of `ancestors`. */
function readAt(root: ConditionRoot, ancestors: readonly Syntax[]): ConditionRead {
  const path: string[] = [];
  let insists = false;
  for (let depth = ancestors.length - 2; depth >= 0; depth--) {
    const access = ancestors[depth] as Syntax;
    if (access.type !== "MemberExpression" || access.object !== ancestors[depth + 1]) break;
    if (path.length === 1) insists = !access.optional;
    const key = staticKey(access);
    // A method can read all of its object.
    if (key === undefined || isCalled(depth, ancestors)) break;
    path.push(key);
  }
  return { root, path, insists };
}

function isCalled(depth: number, ancestors: readonly Syntax[]): boolean {
  const [user, used] = [ancestors[depth - 1], ancestors[depth]];
  if (user?.type === "ChainExpression") return isCalled(depth - 1, ancestors);
  return (
    (user?.type === "CallExpression" && user.callee === used) ||
    (user?.type === "TaggedTemplateExpression" && user.tag === used)
  );
}

function staticKey({ computed, property }: MemberExpression): string | undefined {
  if (!computed) return property.type === "Identifier" ? property.name : undefined;
  if (property.type !== "Literal") return undefined;
  return typeof property.value === "string" || typeof property.value === "number" ? String(property.value) : undefined;
}

function givesBoolean(node: Syntax): boolean {
  switch (node.type) {
    case "Literal":
      return typeof node.value === "boolean";
    case "UnaryExpression":
      return node.operator === "!";
    case "BinaryExpression":
      return COMPARISONS.has(node.operator);
    case "LogicalExpression":
      return givesBoolean(node.left) && givesBoolean(node.right);
    default:
      return false;
  }
}
