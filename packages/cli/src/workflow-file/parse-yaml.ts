import { createRequire } from "node:module";
import { DEFAULT_LIMITS, type JsonPath } from "@fredica/core";
import type * as Yaml from "yaml";
import type { ParsedText, SourceText } from "./source-text";

const LEADING_BANG = "In YAML, a value that starts with ! goes in quotes.";

/** All of YAML, with the place and the cause of a mistake. */
export function parseYaml(source: SourceText): ParsedText {
  // Most commands never need it, and it takes 25 ms to load.
  const yaml: typeof Yaml = createRequire(import.meta.url)("yaml");
  const document = yaml.parseDocument(source.text, { merge: true, prettyErrors: false, stringKeys: true });
  // A warning, such as for the "tag" in `!ctx.done`, means that part of a value was dropped.
  const [first] = [...document.errors, ...document.warnings];
  if (first) throw source.syntaxError(first.pos[0], explain(first, source.text));
  checkAndExpand(yaml, document, source);
  try {
    return { value: document.toJS(), offsetOf: (path) => offsetOf(yaml, document, path) };
  } catch (error) {
    throw source.syntaxError(0, `${(error as Error).message}.`);
  }
}

/**
 * Puts each anchor's node in the place of its aliases. The library would search the file again for each alias, and
 * refuse an anchor's 101st use, however small it is.
 */
function checkAndExpand(yaml: typeof Yaml, document: Yaml.Document, source: SourceText): void {
  const anchors = new Map<string, { node: unknown; size: number }>();
  /** No more than the characters of the value so far, as JSON. */
  let size = 0;

  function follow({ source: name, range }: Yaml.Alias): unknown {
    const offset = range?.[0] ?? 0;
    const anchor = anchors.get(name);
    if (!anchor) throw source.syntaxError(offset, `No anchor &${name} ends before this. If this is text, quote it.`);
    size += anchor.size;
    if (size <= DEFAULT_LIMITS.definitionBytes) return anchor.node;
    throw source.syntaxError(
      offset,
      `With its aliases, the file is over ${DEFAULT_LIMITS.definitionBytes / 2 ** 20} MiB.`,
    );
  }

  function expand(node: unknown): unknown {
    if (yaml.isAlias(node)) return follow(node);
    const before = size;
    size += 1;
    if (yaml.isScalar(node)) size += checkScalar(node, source).length;
    else if (yaml.isPair(node)) Object.assign(node, { key: expand(node.key), value: expand(node.value) });
    else if (yaml.isCollection(node)) node.items = node.items.map(expand);
    if (yaml.isNode(node) && node.anchor) anchors.set(node.anchor, { node, size: size - before });
    return node;
  }

  expand(document.contents);
}

/** Gives it as it is written. */
function checkScalar({ tag, range, value, source: written = "" }: Yaml.Scalar, source: SourceText): string {
  if (typeof value === "number") source.requireExactNumber(written, range?.[0] ?? 0);
  // `! ctx.done` is valid YAML for "ctx.done", the opposite of what its author meant.
  if (tag === "!") throw source.syntaxError(source.text.lastIndexOf("!", range?.[0]), LEADING_BANG);
  return written;
}

function explain({ code, message, pos }: Yaml.YAMLError, text: string): string {
  if (code === "BAD_SCALAR_START" && text[pos[0]] === "%") {
    return 'In YAML, a value that starts with % goes in quotes, as in "%inputs.name%".';
  }
  // In `!a && !b` and `!(a || b)`, the library stumbles only after the "tag".
  const lineBefore = text.slice(text.lastIndexOf("\n", pos[0]) + 1, pos[0]);
  if (code === "TAG_RESOLVE_FAILED" || /^[\s-]*\w+: +!/.test(lineBefore)) return LEADING_BANG;
  if (code === "DUPLICATE_KEY") return "This name is given twice. Remove one.";
  if (code === "MULTIPLE_DOCS") return "A second document starts here. A file holds one workflow.";
  if (code === "MULTILINE_IMPLICIT_KEY") return "A colon and a space should follow this name.";
  if (code === "TAB_AS_INDENT") return "YAML is indented with spaces, and this line has a tab.";
  if (code === "BAD_DQ_ESCAPE") return `${message}. Double the backslash, or use single quotes.`;
  if (code === "BLOCK_AS_IMPLICIT_KEY") {
    return 'A value that holds ": " goes in quotes. If this one does not, check how the next line is indented.';
  }
  return `${message}.`;
}

function offsetOf({ isMap, isNode, isSeq }: typeof Yaml, document: Yaml.Document, path: JsonPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
    const entry = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(entry)) break;
    offset = entry.range?.[0] ?? offset;
    node = pair ? pair.value : entry;
  }
  return offset;
}
