/** From this many characters for each entry, `JSON.stringify` spends most of its time copying strings, slowly. */
const LONG_TEXT = 256;
/** A number takes 1 to 24 characters, and it would take too long to find out how many. */
const SCALAR_TEXT = 8;
/** Whatever the limit on depth, a value that refers to itself is given up on soon. */
const MOST_DEPTH = 64;

/**
 * The JSON text of a value that holds only plain objects, arrays, finite numbers and mostly short strings, and is not
 * likely to pass a limit. For any other it gives undefined, and has built nothing.
 */
export function stringifyPlain(value: unknown, mostCharacters: number, mostDepth: number): string | undefined {
  let characters = 0;
  let entries = 0;

  // It allocates nothing, as collecting the garbage of a large value would take longer than writing it.
  function isPlain(part: unknown, depthLeft: number): boolean {
    if (typeof part !== "object") {
      characters += typeof part === "string" ? part.length : SCALAR_TEXT;
      return typeof part === "number" ? Number.isFinite(part) : typeof part !== "bigint" && typeof part !== "function";
    }
    if (part === null) return true;
    if (depthLeft === 0 || (part as { toJSON?: unknown }).toJSON !== undefined) return false;
    if (Array.isArray(part)) {
      entries += part.length;
      if (characters + entries > mostCharacters) return false;
      for (let index = 0; index < part.length; index++) if (!isPlain(part[index], depthLeft - 1)) return false;
    } else {
      if (part.constructor !== Object) return false;
      const entriesBefore = entries;
      for (const key in part) {
        const field = (part as Record<string, unknown>)[key];
        entries++;
        characters += key.length;
        if (typeof field === "string") characters += field.length;
        else if (field !== undefined && !isPlain(field, depthLeft - 1)) return false;
      }
      // On Node 20, an iterator's constructor is Object too.
      if (entries === entriesBefore && Symbol.toStringTag in part) return false;
    }
    return characters + entries <= mostCharacters;
  }

  try {
    const suits = isPlain(value, Math.min(mostDepth, MOST_DEPTH)) && characters <= entries * LONG_TEXT;
    return suits ? JSON.stringify(value) : undefined;
  } catch {
    // A getter threw.
    return undefined;
  }
}
