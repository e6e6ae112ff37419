import { distance } from "fastest-levenshtein";
import type { Json } from "./json";
import { parseJson } from "./parse-json";

const NAMESPACES = [
  "context",
  "inputs",
  "material",
  "paths",
  "config",
  "secrets",
  "run",
  "item",
  "index",
  "sub",
] as const;
export type Namespace = (typeof NAMESPACES)[number];

export interface Reference {
  /** As typed. It is not a `Namespace` when it is a near miss, which validation refuses. */
  readonly namespace: string;
  readonly path: readonly string[];
}

/** `%a.b ?? c.d ?? "literal"%`. */
export interface Placeholder {
  readonly source: string;
  readonly references: readonly Reference[];
  readonly literal: Json | undefined;
}

const OPENING = /(?<!%)(%+)(?=[A-Za-z])/g;
const PLACEHOLDER_START = new RegExp(`^%(?:${NAMESPACES.join("|")})[.[]`);
const WORD = /[A-Za-z]+/y;
const QUOTED = String.raw`"[^"\\]*(?:\\.[^"\\]*){0,10000}"`;
const SEGMENT = /\.([\p{L}\p{M}\p{N}_$-]{1,1000})|\[(\d+)\]|\['([^'\\%]*)'\]/uy;
const QUOTED_SEGMENT = new RegExp(String.raw`\[(${QUOTED})\]`, "y");
// Inside a JSON file, these are the quotes that people reach for.
const SINGLE_QUOTED = /'([^'\\]*)'\s*/y;
const FALLBACK = /\s*\?\?\s*/y;
const LITERAL = new RegExp(String.raw`[^%"\\]*(?:${QUOTED}[^%"\\]*){0,1000}`, "y");

export function isNamespace(word: string): word is Namespace {
  return (NAMESPACES as readonly string[]).includes(word);
}

/** The namespace that a word is, or is a slip for. Short names allow no slip, as `%sun.com%` is ordinary text. */
export function intendedNamespace(word: string): Namespace | undefined {
  const typed = word.toLowerCase();
  if (typed === "ctx") return "context";
  if (isNamespace(typed)) return typed;
  if (typed.length < 4 || typed.length > 10) return undefined;
  return NAMESPACES.find((name) => name.length > 3 && distance(typed, name) <= (name.length > 5 ? 2 : 1));
}

/**
 * Splits a string into its text and its placeholders, in one pass. Escapes are resolved in the text.
 * `onMalformed` hears of text that starts like a placeholder and is not one, such as `%inputs.first name%`.
 */
export function splitPlaceholders(text: string, onMalformed?: (excerpt: string) => void): (string | Placeholder)[] {
  const parts: (string | Placeholder)[] = [];
  let consumed = 0;
  let pendingText = "";
  // A closing sign may be followed at once by an opening one, so each search sees only what is left.
  let rest = text;
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(rest); match; match = OPENING.exec(rest)) {
    const signs = (match[1] as string).length;
    const start = consumed + match.index;
    const scanner = new Scanner(text, start + signs);
    const placeholder = scanner.placeholder();
    if (!placeholder && signs % 2 === 1) {
      const excerpt = text.slice(start + signs - 1, start + signs + 40);
      if (PLACEHOLDER_START.test(excerpt)) onMalformed?.(excerpt);
    }
    const isWhole = start === 0 && scanner.position === text.length;
    if (!placeholder || !(isWhole || placeholder.references.every(countsInsideText))) continue;

    pendingText += text.slice(consumed, start) + "%".repeat(signs >> 1);
    if (signs % 2 === 0) {
      pendingText += placeholder.source.slice(1);
    } else {
      if (pendingText) parts.push(pendingText);
      parts.push(placeholder);
      pendingText = "";
    }
    consumed = scanner.position;
    rest = text.slice(consumed);
    OPENING.lastIndex = 0;
  }
  pendingText += rest;
  if (pendingText || parts.length === 0) parts.push(pendingText);
  return parts;
}

/** `LIKE '%config%'` is text. */
function countsInsideText({ namespace, path }: Reference): boolean {
  return path.length > 0 || namespace === "item" || namespace === "index";
}

class Scanner {
  constructor(
    private readonly text: string,
    public position: number,
  ) {}

  /** Reads from just after an opening sign to just after the closing one. */
  placeholder(): Placeholder | undefined {
    const start = this.position - 1;
    const first = this.reference();
    if (!first) return undefined;
    const references = [first];
    let literal: Json | undefined;
    while (literal === undefined && this.take(FALLBACK)) {
      const next = this.reference();
      if (next) {
        references.push(next);
        continue;
      }
      literal = this.take(SINGLE_QUOTED)?.[1] ?? this.takeJson(LITERAL, 0);
      if (literal === undefined) return undefined;
    }
    if (this.text[this.position++] !== "%") return undefined;
    return { source: this.text.slice(start, this.position), references, literal };
  }

  private reference(): Reference | undefined {
    const start = this.position;
    const namespace = this.take(WORD)?.[0];
    if (namespace !== undefined && intendedNamespace(namespace)) {
      const path: string[] = [];
      for (let key = this.segment(); key !== undefined; key = this.segment()) path.push(key);
      if (path.length > 0 || isNamespace(namespace)) return { namespace, path };
    }
    this.position = start;
    return undefined;
  }

  private segment(): string | undefined {
    const start = this.position;
    const plain = this.take(SEGMENT);
    const key = plain ? (plain[1] ?? plain[2] ?? plain[3]) : this.takeJson(QUOTED_SEGMENT, 1);
    if (key === undefined) this.position = start;
    return key as string | undefined;
  }

  private takeJson(pattern: RegExp, group: number): Json | undefined {
    const text = this.take(pattern)?.[group];
    return text === undefined ? undefined : parseJson(text);
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.text);
    if (match) this.position = pattern.lastIndex;
    return match;
  }
}
