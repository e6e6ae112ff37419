import { distance } from "fastest-levenshtein";

// A workflow can have 50,000 wrong names among 50,000 right ones; a hint is not worth comparing them all.
const MOST_CANDIDATES = 300;
const LONGEST_WORD = 100;

/** The candidate that `word` is most likely a slip for. */
function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(word.length / 2) + 1);
  let compared = 0;
  for (const candidate of candidates) {
    if (++compared > MOST_CANDIDATES) break;
    if (candidate.length > LONGEST_WORD) continue;
    const known = candidate.toLowerCase();
    const isPart = Math.min(typed.length, known.length) > 3 && (known.includes(typed) || typed.includes(known));
    let apart = Math.min(distance(typed, known), isPart ? 2 : Number.POSITIVE_INFINITY);
    // Two letters that have changed places are one slip.
    if (apart === 2 && [...typed].sort().join() === [...known].sort().join()) apart = 1;
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** A sentence to append to a message, or "" when nothing is near. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearest(word, candidates);
  return match === undefined ? "" : ` Did you mean ${quote(match)}?`;
}

/** Users' text for a message: quoted, on one line, and cut if long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}…` : text);
}

/** A list for a message, cut if long. */
export function quoteAll(texts: readonly string[]): string {
  const shown = texts.slice(0, 12).map(quote).join(", ");
  return texts.length > 12 ? `${shown} and ${texts.length - 12} more` : shown;
}
