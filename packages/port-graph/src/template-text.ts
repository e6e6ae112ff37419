import { escapeTemplate, splitPlaceholders } from "@fredica/core/internal";

export interface Placeholder {
  placeholder: string;
}

const PLAIN_KEY = /^[\p{L}\p{N}_-]+$/u;

export function placeholder(namespace: "context" | "inputs", path: string[], fallback?: string): Placeholder {
  const steps = path.map((key) => (PLAIN_KEY.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`)).join("");
  return { placeholder: `%${namespace}${steps}${fallback ? ` ?? ${fallback}` : ""}%` };
}

/** A template in which the strings stay text, so that a graph's `%secrets.KEY%` reads no secret. */
export function joinTemplate(pieces: readonly (string | Placeholder)[]): string {
  const merged: (string | Placeholder)[] = [];
  for (const piece of pieces.filter(Boolean)) {
    merged.push(typeof piece === "string" && typeof merged.at(-1) === "string" ? merged.pop() + piece : piece);
  }
  const join = (write: (text: string, isLast: boolean) => string): string =>
    merged
      .map((piece, at) => (typeof piece === "string" ? write(piece, at === merged.length - 1) : piece.placeholder))
      .join("");
  const plain = join((text, isLast) =>
    isLast ? escapeTemplate(text) : escapeTemplate(text).replace(/(?<!%)%+$/, "$&$&"),
  );
  if (readsAs(plain, merged)) return plain;
  // Half a placeholder has no escape, and the sign of the next would close it. A fallback literal is text anywhere.
  return join((text) => text.replaceAll("%", '%config["%"] ?? "%"%'));
}

function readsAs(template: string, pieces: readonly (string | Placeholder)[]): boolean {
  let isSound = true;
  const parts = splitPlaceholders(template, () => {
    isSound = false;
  });
  const read = parts.filter(Boolean).map((part) => (typeof part === "string" ? part : { placeholder: part.source }));
  return isSound && JSON.stringify(read) === JSON.stringify(pieces);
}
