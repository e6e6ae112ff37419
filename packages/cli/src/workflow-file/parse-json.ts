import type { Json, JsonObject, JsonPath } from "@fredica/core";
import { numberProblem, setOwn } from "@fredica/core/internal";
import { findNodeAtLocation, type JSONVisitor, type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { ParsedText, SourceText } from "./source-text";

const OPTIONS = { allowTrailingComma: true };
/** Where reading stops, before the stack does. The engine's own limit is far below it. */
const MOST_LEVELS = 1000;

const BACKSLASH = 'A backslash in a string must be doubled, as in "C:\\\\videos".';
const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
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
  // Only a file with a problem needs it.
  let root: Node | undefined;
  return {
    value: readValue(source),
    offsetOf(path) {
      root ??= parseTree(source.text, [], OPTIONS) as Node;
      return offsetOf(root, path);
    },
  };
}

/** The library's own `parse` would keep one of a name's two values, and take "__proto__" for a prototype. */
function readValue(source: SourceText): unknown {
  const top: Json[] = [];
  const outer: (Json[] | JsonObject)[] = [];
  let holder: Json[] | JsonObject = top;
  let name = "";

  function add(value: Json): void {
    if (Array.isArray(holder)) holder.push(value);
    else setOwn(holder, name, value);
  }
  function begin(value: Json[] | JsonObject, offset: number): void {
    add(value);
    if (outer.push(holder) > MOST_LEVELS) throw source.tooDeep(offset);
    holder = value;
  }
  function end(): void {
    holder = outer.pop() ?? top;
  }

  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => begin({}, offset),
    onArrayBegin: (offset) => begin([], offset),
    onObjectEnd: end,
    onArrayEnd: end,
    onObjectProperty(property, offset) {
      if (Object.hasOwn(holder, property)) throw source.repeatedName(property, offset);
      name = property;
    },
    onLiteralValue(value, offset, length) {
      const problem = typeof value === "number" && numberProblem(source.text.slice(offset, offset + length));
      if (problem) throw source.syntaxError(offset, problem);
      add(value);
    },
    onError(code, offset) {
      throw source.syntaxError(offset, MESSAGES[printParseErrorCode(code)] ?? "This is not JSON.");
    },
  };
  visit(source.text, visitor, OPTIONS);
  return top[0];
}

function offsetOf(root: Node, path: JsonPath): number {
  const node = findNodeAtLocation(root, [...path]);
  if (!node) return offsetOf(root, path.slice(0, -1));
  return (node.parent?.type === "property" ? node.parent : node).offset;
}
