import { permanentFailure } from "../../model/errors";
import { FrozenJson } from "../../model/frozen-json";
import { isObject, type Json } from "../../model/json";
import { quote } from "../../model/suggest";

const MASK = "***";
const SHORTEST_SECRET = 8;
/** A URL inside JSON inside JSON. */
const MOST_LAYERS = 3;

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

type Span = [start: number, end: number];

/** A form may write a space as "+". */
const levelled = (text: string): string => text.replaceAll("+", " ");

/** Hides the secrets that one attempt has read, in everything that the attempt leaves behind. */
export class SecretMask {
  private readonly needles = new Set<string>();

  add(name: string, secret: string): void {
    if ([...secret].length < SHORTEST_SECRET) {
      const message = `The secret ${quote(name)} has under ${SHORTEST_SECRET} characters, so hiding it would garble other data. Use a longer one, or put it in config.`;
      throw permanentFailure("secret_too_short", message);
    }
    // HTTP clients drop the line break that ends a key file, and some encoders leave a secret's own "%41" as it is.
    const forms = [secret, secret.trim(), ...ESCAPINGS.map(({ pattern, decode }) => secret.replace(pattern, decode))];
    for (const form of forms) if (form.length >= SHORTEST_SECRET) this.needles.add(levelled(form));
  }

  text(text: string): string {
    let masked = "";
    let copied = 0;
    for (const [start, end] of this.find(text, MOST_LAYERS).sort((a, b) => a[0] - b[0])) {
      if (start >= copied) masked += text.slice(copied, start) + MASK;
      copied = Math.max(copied, end);
    }
    return masked + text.slice(copied);
  }

  json(frozen: FrozenJson): FrozenJson {
    return this.needles.size === 0 ? frozen : new FrozenJson(JSON.stringify(this.value(frozen.value)));
  }

  private value(value: Json): Json {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number") return this.text(String(value)) === String(value) ? value : MASK;
    if (Array.isArray(value)) return value.map((item) => this.value(item));
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.value(item)]));
  }

  private find(text: string, layers: number): Span[] {
    if (text.length < SHORTEST_SECRET) return [];
    let spans: Span[] = [];
    const haystack = levelled(text);
    for (const needle of this.needles) {
      for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
        spans.push([at, at + needle.length]);
      }
    }
    for (const escaping of layers > 0 ? ESCAPINGS : []) {
      const decoded = text.replace(escaping.pattern, escaping.decode);
      const found = decoded.length < text.length ? this.find(decoded, layers - 1) : [];
      if (found.length === 0) continue;
      const origins = originsOf(text, escaping);
      spans = spans.concat(found.map(([start, end]): Span => [origins[start] as number, origins[end] as number]));
    }
    return spans;
  }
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
