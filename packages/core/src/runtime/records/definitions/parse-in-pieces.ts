import { type Json, type JsonObject, setOwn } from "../../../model/json";
import type { Work } from "../../../model/work";

const LIST_OPENING = /"(nodes|edges)":\[/y;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...Buffer.from('"\\,[]{}')];

/**
 * `JSON.parse` for an object as `JSON.stringify` wrote it, with a pause after each `pieceLength` characters of its nodes
 * and edges. It only finds where to cut, and leaves all parsing to `JSON.parse`.
 */
export function* parseInPieces(text: string, pieceLength = 100_000): Work<JsonObject> {
  const object: JsonObject = {};
  // Each round takes one field, and leaves `from` at the comma or brace after it.
  for (let from = 1; from === 1 || text.charCodeAt(from - 1) !== CLOSE_OBJECT; from++) {
    LIST_OPENING.lastIndex = from;
    const name = LIST_OPENING.exec(text)?.[1];
    if (name === undefined) {
      const end = nextCut(text, from, from);
      const field: JsonObject = JSON.parse(`{${text.slice(from, end)}}`);
      for (const [key, value] of Object.entries(field)) setOwn(object, key, value);
      from = end;
      continue;
    }
    const items: Json[] = [];
    object[name] = items;
    from = LIST_OPENING.lastIndex;
    do {
      const end = nextCut(text, from, from + pieceLength);
      for (const item of JSON.parse(`[${text.slice(from, end)}]`)) items.push(item);
      from = end + 1;
      yield;
    } while (text.charCodeAt(from - 1) === COMMA);
  }
  return object;
}

/** Among the items or fields that begin at `from`: the first comma from `least` on, or else their closing bracket. */
function nextCut(text: string, from: number, least: number): number {
  for (let at = from, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      depth++;
    } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) {
      if (depth-- === 0) return at;
    } else if (code === COMMA && depth === 0 && at >= least) {
      return at;
    }
  }
  throw new SyntaxError("The JSON text ends too early.");
}
