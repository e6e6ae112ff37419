import type { JsonPath } from "@fredica/core";
import { type Document, isAlias, isMap, isNode, isSeq, parseDocument, visit, type YAMLError } from "yaml";
import type { ParsedText, SourceText } from "./source-text";

const LEADING_BANG = "In YAML, a value that starts with ! goes in quotes.";

export function parseYaml(source: SourceText): ParsedText {
  const document = parseDocument(source.text, { merge: true, prettyErrors: false, stringKeys: true });
  // A warning, such as for the "tag" in `!ctx.done`, means that part of a value was dropped.
  const [first] = [...document.errors, ...document.warnings];
  if (first) throw source.syntaxError(first.pos[0], explain(first, source.text));
  visit(document, {
    Scalar(_, { tag, range, value, source: written = "" }) {
      if (typeof value === "number") source.requireExactNumber(written, range?.[0] ?? 0);
      // `! ctx.done` is valid YAML for "ctx.done", the opposite of what its author meant.
      if (tag === "!") throw source.syntaxError(source.text.lastIndexOf("!", range?.[0]), LEADING_BANG);
    },
    Alias(_, alias) {
      if (alias.resolve(document)) return;
      throw source.syntaxError(
        alias.range?.[0] ?? 0,
        `No anchor is named &${alias.source}. If this is text, quote it.`,
      );
    },
  });
  try {
    return { value: document.toJS(), offsetOf: (path) => offsetOf(document, path) };
  } catch (error) {
    throw source.syntaxError(0, `${(error as Error).message}.`);
  }
}

function explain({ code, message, pos }: YAMLError, text: string): string {
  if (code === "BAD_SCALAR_START" && text[pos[0]] === "%") {
    return 'In YAML, a value that starts with % goes in quotes, as in "%inputs.name%".';
  }
  if (code === "DUPLICATE_KEY") return "This name is given twice. Remove one.";
  if (code === "MULTIPLE_DOCS") return "A second document starts here. A file holds one workflow.";
  if (code === "MULTILINE_IMPLICIT_KEY") return "A colon and a space should follow this name.";
  if (code === "TAB_AS_INDENT") return "YAML is indented with spaces, and this line has a tab.";
  if (code === "TAG_RESOLVE_FAILED") return LEADING_BANG;
  if (code === "BAD_DQ_ESCAPE") return `${message}. Double the backslash, or use single quotes.`;
  if (code === "BLOCK_AS_IMPLICIT_KEY") {
    return 'A value that holds ": " goes in quotes. If this one does not, check how the next line is indented.';
  }
  return `${message}.`;
}

function offsetOf(document: Document, path: JsonPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : undefined;
    const entry = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(entry)) break;
    offset = entry.range?.[0] ?? offset;
    node = pair ? pair.value : entry;
  }
  return offset;
}
