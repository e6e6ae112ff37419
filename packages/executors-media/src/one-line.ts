const MAX_DETAIL = 300;

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Another program's words, cut down to fit in a one-line message. */
export function brief(text: string): string {
  const line = oneLine(text);
  // Cut between words: half of a secret would escape the engine's masking.
  return line.length > MAX_DETAIL ? `${line.slice(0, Math.max(0, line.lastIndexOf(" ", MAX_DETAIL)))}…` : line;
}
