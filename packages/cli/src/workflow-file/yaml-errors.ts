import type { YAMLError } from "yaml";
import type { InvalidFile, SourceText } from "./source-text";

export const LEADING_BANG = "In YAML, a value that starts with ! goes in quotes.";
const OPEN_QUOTE = "A closing quote is missing. If the text goes on below, indent it further.";

/** The library's messages are in the words of YAML's grammar. Each pattern is tried on an error's code and message. */
const REWORDED: [RegExp, string][] = [
  [/TAG_RESOLVE_FAILED|MULTIPLE_TAGS/, LEADING_BANG],
  [/BAD_SCALAR_START.*%/, 'In YAML, a value that starts with % goes in quotes, as in "%inputs.name%".'],
  [/BAD_SCALAR_START/, "In YAML, a value that starts with this character goes in quotes."],
  [/Block scalar header/, "The text after | or > starts on the next line. A value that starts so goes in quotes."],
  [/NON_STRING_KEY/, "This name is not text. If it is part of a value, put the value in quotes."],
  [/Unexpected scalar at node end/, "This cannot come here. Put the whole value in quotes."],
  [
    /BLOCK_AS_IMPLICIT_KEY/,
    'A value that holds ": " goes in quotes. If this one does not, check how the next line is indented.',
  ],
  [/BLOCK_IN_FLOW/, 'A comma is missing near this, or a value that holds ": " lacks quotes.'],
  [/MULTILINE_IMPLICIT_KEY|Implicit map keys/, "A colon and a space should follow this name."],
  [/TAB_AS_INDENT/, "YAML is indented with spaces, and this line has a tab."],
  [/Flow (map|seq).*end with/, "A closing } or ] is missing before this. If it comes below, indent this line further."],
  [/BAD_INDENT/, "This line is not indented like the others of its list or object."],
  [/BAD_DQ_ESCAPE/, "This is not an escape. Double the backslash, or use single quotes."],
  [/MULTIPLE_DOCS/, "A second document starts here. A file holds one workflow."],
];

export function explainYamlError({ code, message, pos: [offset] }: YAMLError, source: SourceText): InvalidFile {
  if (code === "RESOURCE_EXHAUSTION" || message.includes("call stack")) return source.tooDeep(offset);
  // In `!a && !b` and `!(a || b)`, it stumbles only after the "tag".
  const lineStart = source.text.slice(0, offset).lastIndexOf("\n") + 1;
  const beforeBang = /^[ -]*\w+: +(?=!)/.exec(source.text.slice(lineStart, offset + 1))?.[0];
  if (beforeBang) return source.syntaxError(lineStart + beforeBang.length, LEADING_BANG);
  // The parser stops where the text ends, which may be the end of the file.
  const quote = /^Missing closing (.)quote/.exec(message)?.[1];
  if (quote) return source.syntaxError(source.text.lastIndexOf(quote, offset - 1), OPEN_QUOTE);
  const reworded = REWORDED.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1];
  return source.syntaxError(offset, reworded ?? `This is not YAML: ${message}.`);
}
