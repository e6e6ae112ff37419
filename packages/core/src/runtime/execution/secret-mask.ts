import { permanentFailure } from "../../model/errors";
import { FrozenJson } from "../../model/frozen-json";
import { isObject, type Json } from "../../model/json";
import { quote } from "../../model/suggest";
import { type Span, searchEscaped, unescapedForms } from "./escaped-search";
import { looksLikeKey, SecretParts, SHORTEST_PART } from "./secret-parts";

export const MASK = "***";

/**
 * How much is hidden. Data that later nodes read loses only whole secrets, since a part, such as an account's id, may be
 * data in its own right. What only people read loses every part. "keys" adds to the first the parts that look like a key.
 */
export type Reach = "whole" | "keys" | "parts";

/** A form may write a space as "+". */
const levelled = (text: string): string => text.replaceAll("+", " ");

/** Hides the secrets that one attempt has read, in everything that the attempt leaves behind. */
export class SecretMask {
  /** Each form of a secret, and its name. */
  private readonly needles = new Map<string, string>();
  private parts: SecretParts | undefined = undefined;

  add(name: string, secret: string): void {
    if ([...secret].length < SHORTEST_PART) {
      const message = `The secret ${quote(name)} has under ${SHORTEST_PART} characters, so hiding it would garble other data. Use a longer one, or put it in config.`;
      throw permanentFailure("secret_too_short", message);
    }
    // HTTP clients drop the line break that ends a key file, and some encoders leave a secret's own "%41" as it is.
    for (const form of [secret, secret.trim(), ...unescapedForms(secret)].map(levelled)) {
      // Of two names for one value, the same one counts whichever was read first.
      if (form.length >= SHORTEST_PART && name <= (this.needles.get(form) ?? name)) this.needles.set(form, name);
    }
    this.parts = undefined;
  }

  text(text: string, reach: Reach = "whole"): string {
    return replaced(text, this.find(text, reach), () => MASK);
  }

  /** The text with `%secrets.NAME%` for each secret, which keeps two apart and outlasts a change of their values. */
  named(text: string): string {
    return replaced(text, this.find(text, "whole"), ([, , name]) => `%secrets.${name}%`);
  }

  json(frozen: FrozenJson): FrozenJson {
    return this.needles.size === 0 ? frozen : new FrozenJson(JSON.stringify(this.value(frozen.value, "whole")));
  }

  /** `ofString` masks each string that is not a key, and is told its keys, with a line break before each. */
  value(
    value: Json,
    reach: Reach,
    ofString = (text: string, _place: string) => this.text(text, reach),
    place = "",
  ): Json {
    if (typeof value === "string") return ofString(value, place);
    if (typeof value === "number") return this.text(String(value)) === String(value) ? value : MASK;
    if (Array.isArray(value)) return value.map((item) => this.value(item, reach, ofString, place));
    if (!isObject(value)) return value;
    const entries = new Map<string, Json>();
    for (const [key, item] of Object.entries(value)) {
      // Keys that differ only in a secret must not replace each other.
      const masked = this.text(key);
      let free = masked;
      for (let copy = 2; free !== key && (entries.has(free) || Object.hasOwn(value, free)); copy++)
        free = `${masked} (${copy})`;
      entries.set(free, this.value(item, reach, ofString, `${place}\n${key}`));
    }
    return Object.fromEntries(entries);
  }

  /** In order, and of those that start together the longest first. They may overlap. */
  find(text: string, reach: Reach): Span[] {
    if (text.length < SHORTEST_PART) return [];
    return searchEscaped(text, (plain) => this.search(plain, reach)).sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  }

  private search(text: string, reach: Reach): Span[] {
    const haystack = levelled(text);
    const spans: Span[] = [];
    for (const [needle, name] of this.needles) {
      for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
        spans.push([at, at + needle.length, name]);
      }
    }
    if (reach === "whole") return spans;
    this.parts ??= new SecretParts(this.needles.keys());
    const parts = this.parts.find(haystack);
    return spans.concat(
      reach === "parts" ? parts : parts.filter(([start, end]) => looksLikeKey(text.slice(start, end))),
    );
  }
}

function replaced(text: string, spans: readonly Span[], replacement: (span: Span) => string): string {
  let masked = "";
  let copied = 0;
  for (const span of spans) {
    const [start, end] = span;
    if (start >= copied) masked += text.slice(copied, start) + replacement(span);
    copied = Math.max(copied, end);
  }
  return masked + text.slice(copied);
}
