import { createRequire } from "node:module";
import type { JsonPath } from "@fredica/core";
import type * as Jsonc from "jsonc-parser";
import type { Node, ParseError } from "jsonc-parser";
import type { ParsedText, SourceText } from "./source-text";

const BACKSLASH = 'A backslash in a string must be doubled, as in "C:\\\\videos".';
const MESSAGES: Partial<Record<ReturnType<typeof Jsonc.printParseErrorCode>, string>> = {
  InvalidSymbol: "This is not JSON. Names and text go in double quotes.",
  InvalidNumberFormat: "This is not a number.",
  PropertyNameExpected: "A name in double quotes should come here.",
  ValueExpected: "A value should come here.",
  ColonExpected: "A colon is missing before this.",
  CommaExpected: "A comma is missing before this.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "The workflow ends before this. Remove it, or the } that came too early.",
  UnexpectedEndOfString: "This string has no closing quote on its line.",
  InvalidUnicode: BACKSLASH,
  InvalidEscapeCharacter: BACKSLASH,
  InvalidCharacter: "This string holds a tab or another control character. Write a tab as \\t.",
};

/** JSON, with the comments and trailing commas that editors allow. */
export function parseJson(source: SourceText): ParsedText {
  // Most commands never need it.
  const { getNodeValue, parseTree, printParseErrorCode }: typeof Jsonc = createRequire(import.meta.url)("jsonc-parser");
  const errors: ParseError[] = [];
  const root = parseTree(source.text, errors, { allowTrailingComma: true }) as Node;
  const [first] = errors;
  if (first) throw source.syntaxError(first.offset, MESSAGES[printParseErrorCode(first.error)] ?? "This is not JSON.");
  refuseLosses(root, source);
  return { value: getNodeValue(root), offsetOf: (path) => offsetOf(root, path) };
}

/** What reading would silently drop: digits, or the first of two values for a name. */
function refuseLosses({ type, offset, length, children = [] }: Node, source: SourceText): void {
  if (type === "number") source.requireExactNumber(source.text.slice(offset, offset + length), offset);
  const names = new Set<string>();
  for (const child of children) {
    if (type === "object") {
      const name: string = child.children?.[0]?.value;
      if (names.has(name))
        throw source.syntaxError(child.offset, `${JSON.stringify(name)} is given twice. Remove one.`);
      names.add(name);
    }
    refuseLosses(child, source);
  }
}

function offsetOf(root: Node, path: JsonPath): number {
  let [node, { offset }] = [root, root];
  for (const key of path) {
    const entry =
      node.type === "array"
        ? node.children?.[Number(key)]
        : node.children?.find(({ children }) => children?.[0]?.value === String(key));
    if (!entry) break;
    offset = entry.offset;
    node = entry.type === "property" ? (entry.children?.[1] as Node) : entry;
  }
  return offset;
}
