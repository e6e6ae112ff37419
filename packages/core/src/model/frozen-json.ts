import { type ErrorCode, FredicaError, messageOf } from "./errors";
import { formatPath, type Json } from "./json";
import { type Limits, limitExceeded } from "./limits";
import { stringifyPlain } from "./plain-json";

const SHORT_TEXT = 64;
const VALUE_MARKS = [",", "{", "["];
const BYTES_PER_VALUE = 28;
const TWO_BYTE = /[\u0100-\uffff]/;

/**
 * A JSON value as it is stored. It is parsed only when a template or a condition reads it, and every reader sees what
 * it would see after a restart.
 */
export class FrozenJson {
  private parsed: Json | undefined = undefined;
  private estimate = 0;

  constructor(readonly text: string) {}

  /** Roughly the bytes that it takes as text and parsed. Many small values take far more than their text. */
  get memory(): number {
    const { text } = this;
    if (text.length <= SHORT_TEXT) return text.length * 8;
    if (this.estimate > 0) return this.estimate;
    let values = 0;
    for (const mark of VALUE_MARKS)
      for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) values++;
    this.estimate = text.length * (TWO_BYTE.test(text) ? 4 : 2) + values * BYTES_PER_VALUE;
    return this.estimate;
  }

  /** Shared among readers, which must not change it. */
  get value(): Json {
    if (this.parsed === undefined) this.parsed = this.copy();
    return this.parsed;
  }

  toJSON(): Json {
    return this.value;
  }

  copy(): Json {
    return this.text === "{}" ? {} : JSON.parse(this.text);
  }
}

export interface FreezeRules {
  /** The subject of an error's sentence, such as "The result". */
  readonly subject: string;
  readonly sizeLimit: "resultBytes" | "definitionBytes";
  readonly invalidCode: ErrorCode;
}

/**
 * Gives the text that `JSON.stringify` would. It throws a `FredicaError` for what that would refuse or silently turn
 * into null or `{}`, and for a value past a limit, which it finds before the text has been built.
 */
export function freeze(value: unknown, rules: FreezeRules, limits: Limits): FrozenJson {
  const max = limits[rules.sizeLimit];
  const text = stringifyPlain(value, max, limits.jsonDepth) ?? new Writer(rules, limits).writeWhole(value);
  // One UTF-16 unit takes at most three bytes, so most texts need no counting.
  if (text.length * 3 > max && new TextEncoder().encode(text).length > max) throw tooLarge(rules, limits);
  return new FrozenJson(text);
}

function tooLarge({ subject, sizeLimit }: FreezeRules, limits: Limits): FredicaError {
  return limitExceeded(`${subject} is too large`, sizeLimit, limits);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that JSON escapes
const PRINTABLE = /^[^\u0000-\u001f\ud800-\udfff]*$/;

/** Checking a long string takes a fraction of the time that `JSON.stringify` takes to copy it. */
function quoted(text: string): string {
  const needsNoEscape = !text.includes('"') && !text.includes("\\") && PRINTABLE.test(text);
  return needsNoEscape ? `"${text}"` : JSON.stringify(text);
}

const PIECES_JOINED = 128;

/** By the kinds of object that keep what they hold where JSON does not look, whatever fields they also have. */
const REMEDIES = new Map([
  ["Promise", "Await it"],
  ["Map", "Use Object.fromEntries(map)"],
  ["Set", "Use [...set]"],
  ["Error", "Throw it, or give its message"],
  ["Response", "Read it, as with await response.json()"],
]);

/** Writes any value, and knows the place of whatever it must refuse. */
class Writer {
  private roomLeft: number;
  private readonly ancestors: object[] = [];
  private readonly path: (string | number)[] = [];

  constructor(
    private readonly rules: FreezeRules,
    private readonly limits: Limits,
  ) {
    this.roomLeft = limits[rules.sizeLimit];
  }

  writeWhole(value: unknown): string {
    try {
      return this.write(value, "") ?? "null";
    } catch (error) {
      throw error instanceof FredicaError ? error : this.invalid(`threw "${messageOf(error)}" when it was read`);
    }
  }

  /** Gives undefined for what JSON leaves out, such as a function. */
  private write(original: unknown, key: string | number): string | undefined {
    const value = typeof original === "object" && original !== null ? standInFor(original, key) : original;
    switch (typeof value) {
      case "string":
        this.spend(value.length + 2);
        return this.counted(quoted(value), value.length + 2);
      case "number":
        if (!Number.isFinite(value)) throw this.invalid(`is ${value}`);
        return this.counted(`${value}`);
      case "boolean":
        return this.counted(`${value}`);
      case "bigint":
        throw this.invalid("is a BigInt. Give it as text");
      case "object":
        return value === null ? "null" : this.writeContainer(value);
      default:
        return undefined;
    }
  }

  private writeContainer(container: object): string {
    const { ancestors, path } = this;
    if (ancestors.includes(container)) throw this.invalid("refers to itself");
    if (ancestors.push(container) > this.limits.jsonDepth) {
      throw limitExceeded(`${this.rules.subject} is nested too deeply`, "jsonDepth", this.limits);
    }
    const names = Array.isArray(container) ? undefined : Object.keys(container);
    const count = (names ?? (container as unknown[])).length;
    if (names && (count === 0 || container.constructor !== Object)) this.refuseOpaque(container, count);
    let text = "";
    // V8 keeps a concatenation as its pieces, which its collector then copies again and again. `join` makes one string.
    const pieces: string[] | undefined = count > PIECES_JOINED ? [] : undefined;
    let separator = "";
    for (let index = 0; index < count; index++) {
      const key = names ? (names[index] as string) : index;
      path.push(key);
      const part = this.write((container as Record<string, unknown>)[key], key);
      path.pop();
      if (names && part === undefined) continue;
      const label = typeof key === "number" ? "" : `${quoted(key)}:`;
      this.spend(label.length + 1);
      const piece = `${separator}${label}${part ?? "null"}`;
      separator = ",";
      if (!pieces) text += piece;
      else if (pieces.push(piece) === PIECES_JOINED) text += pieces.splice(0).join("");
    }
    if (pieces) text += pieces.join("");
    ancestors.pop();
    return names ? `{${text}}` : `[${text}]`;
  }

  /** It goes by an object's tag, as `instanceof` alone misses one from another realm, such as Node's own under Jest. */
  private refuseOpaque(container: object, fieldCount: number): void {
    const tag = Object.prototype.toString.call(container);
    if (tag === "[object Object]") return;
    const kind = container instanceof Error ? "Error" : tag.slice("[object ".length, -1);
    // A typed array's fields are all that it holds, even if there are none.
    if (!REMEDIES.has(kind) && (fieldCount > 0 || kind.endsWith("Array"))) return;
    throw this.invalid(
      `is ${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}. ${REMEDIES.get(kind) ?? "Give what it holds as plain data"}`,
    );
  }

  private counted(text: string, spent = 0): string {
    this.spend(text.length - spent);
    return text;
  }

  /** Counts characters that the text is sure to have. */
  private spend(characters: number): void {
    this.roomLeft -= characters;
    if (this.roomLeft < 0) throw tooLarge(this.rules, this.limits);
  }

  private invalid(fault: string): FredicaError {
    const place = this.path.length === 0 ? "it" : formatPath(this.path);
    return new FredicaError(
      this.rules.invalidCode,
      `${this.rules.subject} cannot be stored as JSON: ${place} ${fault}.`,
    );
  }
}

/** What JSON writes in an object's place: its `toJSON`, or the primitive that it wraps. */
function standInFor(object: { toJSON?: unknown }, key: string | number): unknown {
  const value: unknown = typeof object.toJSON === "function" ? object.toJSON(String(key)) : object;
  return value instanceof Number || value instanceof String || value instanceof Boolean ? value.valueOf() : value;
}
