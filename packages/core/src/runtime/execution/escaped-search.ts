/** A URL inside JSON inside JSON. */
const MOST_LAYERS = 3;

/** A stretch of a text, and the name of the secret that it holds if that is known. */
export type Span = [start: number, end: number, name?: string];

interface Escaping {
  /** Matches the escape of one character. */
  readonly pattern: RegExp;
  decode(sequence: string): string;
}

// Servers differ in which characters they escape, so text is decoded and searched, rather than secrets encoded.
const ESCAPINGS: readonly Escaping[] = [
  { pattern: /\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g, decode: (sequence) => JSON.parse(`"${sequence}"`) },
  {
    pattern: /%[0-7][0-9a-f]|%[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}/gi,
    decode: (sequence) => Buffer.from(sequence.replaceAll("%", ""), "hex").toString(),
  },
];

/** The text with each kind of escape undone. */
export function unescapedForms(text: string): string[] {
  return ESCAPINGS.map(({ pattern, decode }) => text.replace(pattern, decode));
}

/** Where `search` finds something in a text, as it stands or under layers of JSON and URL escapes. */
export function searchEscaped(text: string, search: (text: string) => Span[], layers = MOST_LAYERS): Span[] {
  let spans = search(text);
  for (const escaping of layers > 0 ? ESCAPINGS : []) {
    const decoded = text.replace(escaping.pattern, escaping.decode);
    const found = decoded.length < text.length ? searchEscaped(decoded, search, layers - 1) : [];
    if (found.length === 0) continue;
    const origins = originsOf(text, escaping);
    spans = spans.concat(
      found.map(([start, end, name]): Span => [origins[start] as number, origins[end] as number, name]),
    );
  }
  return spans;
}

/** For each position in the decoded text, its position in `text`. */
function originsOf(text: string, { pattern, decode }: Escaping): Int32Array {
  const origins = new Int32Array(text.length + 1);
  let [from, to] = [0, 0];
  for (const { 0: sequence, index } of text.matchAll(pattern)) {
    while (from < index) origins[to++] = from++;
    for (let units = decode(sequence).length; units > 0; units--) origins[to++] = from;
    from += sequence.length;
  }
  while (from <= text.length) origins[to++] = from++;
  return origins;
}
