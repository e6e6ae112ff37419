import type { Span } from "./escaped-search";

/** Fewer characters of a secret tell little, and turn up in other text by chance. */
export const SHORTEST_PART = 8;
const PAIR_SLOTS = 4096;

/** A host name comes back in small letters. Only ASCII is folded, so that the length stays. */
const folded = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

const slotOf = (text: string, at: number): number => (text.charCodeAt(at) * 67 + text.charCodeAt(at + 1)) % PAIR_SLOTS;

/** Finds the pieces of secrets that are left when a text has been cut or taken apart. */
export class SecretParts {
  private readonly parts = new Set<string>();
  /** Which pairs of characters the secrets have. It rules most places out without making a string. */
  private readonly pairs = new Uint8Array(PAIR_SLOTS);

  constructor(secrets: Iterable<string>) {
    for (const secret of secrets) {
      // Every link begins so.
      const text = folded(secret).replace(/^[a-z]+:\/\//, "");
      for (let at = 0; at + 1 < text.length; at++) this.pairs[slotOf(text, at)] = 1;
      for (let end = SHORTEST_PART; end <= text.length; end++) this.parts.add(text.slice(end - SHORTEST_PART, end));
    }
  }

  /** In order, with those that overlap joined. */
  find(given: string): Span[] {
    const text = folded(given);
    const spans: Span[] = [];
    for (let end = 2, length = 1; end <= text.length; end++) {
      length = this.pairs[slotOf(text, end - 2)] ? length + 1 : 1;
      const start = end - SHORTEST_PART;
      if (length < SHORTEST_PART || !this.parts.has(text.slice(start, end))) continue;
      const last = spans.at(-1);
      if (last && start < last[1]) last[1] = end;
      else spans.push([start, end]);
    }
    return spans;
  }
}

/** Whether a part has a long word with a digit, as a key has, and the host name or the field names beside it have not. */
export function looksLikeKey(part: string): boolean {
  return part.split(/[^\w+-]/).some((word) => word.length >= SHORTEST_PART && /\d/.test(word));
}
