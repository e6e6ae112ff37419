import { EVENT_ID, parseEvents, type YAMLException } from "js-yaml";
import { type InvalidFile, MOST_LEVELS, type SourceText } from "./source-text";

export const LEADING_BANG = "In YAML, a value that starts with ! goes in quotes.";
const NO_COLON = "A colon and a space should follow this name.";
const INNER_COLON =
  'A value that holds ": " goes in quotes. If this one does not, check how the next line is indented.';

const REWORDED: [reason: RegExp, message: string][] = [
  [/missed comma/, 'A comma or a closing bracket is missing before this, or a value that holds ": " lacks quotes.'],
  [/line break is expected/, "The text after | or > starts on the next line. A value that starts so goes in quotes."],
  [
    /non-printable|JSON character|null byte/,
    "This is a control character. Remove it, or write an escape in double quotes.",
  ],
  [/cannot merge/, "<< takes an object, or a list of objects."],
];

type Mistake = [offset: number, message: string];

/** The library tells where it could not go on, which is often past the mistake, and in the words of YAML's grammar. */
export function explainYamlError({ reason, mark }: YAMLException, source: SourceText): InvalidFile {
  const stop = mark?.position ?? 0;
  if (reason.includes("maxDepth")) return source.tooDeep(stop);
  return source.syntaxError(...mistakeAt(source.text, stop, reason));
}

function mistakeAt(text: string, stop: number, reason: string): Mistake {
  const before = text.slice(0, stop);
  const lineStart = before.lastIndexOf("\n") + 1;
  const line = before.slice(lineStart);
  const character = text[stop] ?? "";

  if (text.startsWith("\t", lineStart + line.search(/[^ ]|$/))) {
    return [text.indexOf("\t", lineStart), "YAML is indented with spaces, and this line has a tab."];
  }
  // In `!a && !b` and `!(a || b)`, it stumbles only after the "tag".
  if (/^[\s-]*\w+: +!/.test(line)) return [text.indexOf("!", lineStart), LEADING_BANG];
  if (/\btag\b/.test(reason)) return [character === "!" ? stop : before.lastIndexOf("!"), LEADING_BANG];
  if (/escape|hexadecimal/.test(reason)) {
    return [before.lastIndexOf("\\"), "This is not an escape. Double the backslash, or use single quotes."];
  }
  if (/deficient|unexpected end/.test(reason)) return unclosed(before);
  if (/multiline key|expected ':'/.test(reason)) return [firstLineWithNoColon(before), NO_COLON];
  if (/[%@`]/.test(character)) {
    const example = character === "%" ? ', as in "%inputs.name%"' : "";
    return [stop, `In YAML, a value that starts with ${character} goes in quotes${example}.`];
  }
  if (!/bad indentation|document separator/.test(reason)) {
    return [stop, REWORDED.find(([pattern]) => pattern.test(reason))?.[1] ?? `This is not YAML: ${reason}.`];
  }
  if (line.trim() === "") return [stop, "This line is not indented like the others of its list or object."];
  return (character === ":" && strayColon(before)) || [stop, "This cannot come here. Put the whole value in quotes."];
}

/** What is still open at the end of `before`. */
function unclosed(before: string): Mistake {
  const end = before.trimEnd().length;
  try {
    parseEvents(before.slice(0, end), { maxDepth: MOST_LEVELS });
  } catch (error) {
    if ((error as YAMLException).reason.includes("quoted")) {
      return [end, "A closing quote is missing. If the text goes on below, indent it further."];
    }
  }
  return [before.length, "A closing } or ] is missing before this. If it comes below, indent this line further."];
}

/** A colon follows the last text in `before`, which was not read as a name. */
function strayColon(before: string): Mistake | undefined {
  try {
    const last = parseEvents(before, { maxDepth: MOST_LEVELS }).findLast(({ type }) => type !== EVENT_ID.POP);
    if (last?.type !== EVENT_ID.SCALAR || last.valueStart < 0) return undefined;
    const lead = before.slice(before.lastIndexOf("\n", last.valueStart) + 1, last.valueStart);
    return [last.valueStart, lead.includes(":") ? INNER_COLON : NO_COLON];
  } catch {
    return undefined;
  }
}

/** Such lines run on into the next name, at which `before` ends. */
function firstLineWithNoColon(before: string): number {
  let [offset, lineEnd] = [before.length, before.length];
  for (const line of before.split("\n").reverse()) {
    if (/:(\s|$)|^\s*#/.test(line) && offset < before.length) break;
    if (line.trim() !== "") offset = lineEnd - line.trimStart().length;
    lineEnd -= line.length + 1;
  }
  return offset;
}
