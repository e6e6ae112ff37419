import type { Json } from "./json";

/** Undefined for text that is not JSON. The parser's own message is dropped, as it quotes text that may hold a key. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
