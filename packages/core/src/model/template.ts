import { permanentFailure } from "./errors";
import { formatPath, getOwn, isObject, type Json, type JsonObject, type JsonPath, setOwn } from "./json";
import { type Limits, limitExceeded } from "./limits";
import { type Placeholder, type Reference, splitPlaceholders } from "./placeholder";

export interface TemplateScope {
  readonly limits: Limits;
  /** The characters of the texts that have been built in it. They all go into one value, so they count together. */
  built?: number;
  /** The value at a reference, or undefined when there is none. */
  read(reference: Reference): Json | undefined;
  /** Why a reference has no value, where there is more to say than that it has none. */
  whyMissing(reference: Reference): string | undefined;
}

export interface PlacedPlaceholder extends Placeholder {
  /** The string that holds it, within the template. */
  readonly at: JsonPath;
  /** That string has more in it, so its value is written as text. */
  readonly isInText: boolean;
}

type Renderer = (scope: TemplateScope) => Json;

/** A JSON value whose strings may hold placeholders. It is parsed once and rendered many times. */
export class Template {
  readonly placeholders: PlacedPlaceholder[] = [];
  readonly malformed: { at: JsonPath; text: string }[] = [];
  /** Throws `template_unresolved`. The result may share parts with the scope's values, so it must not be changed. */
  readonly render: Renderer;

  constructor(source: Json) {
    this.render = this.compile(source, []) ?? (() => source);
  }

  /** Gives undefined for a part that renders as itself. */
  private compile(source: Json, at: (string | number)[]): Renderer | undefined {
    if (typeof source === "string") return source.includes("%") ? this.compileText(source, [...at]) : undefined;
    if (typeof source !== "object" || source === null) return undefined;

    const changing: [string, Renderer][] = [];
    for (const [key, child] of Array.isArray(source) ? source.entries() : Object.entries(source)) {
      at.push(key);
      const renderer = this.compile(child, at);
      at.pop();
      if (renderer) changing.push([String(key), renderer]);
    }
    if (changing.length === 0) return undefined;
    return (scope) => {
      const rendered = isObject(source) ? { ...source } : [...source];
      for (const [key, renderer] of changing) setOwn(rendered as JsonObject, key, renderer(scope));
      return rendered;
    };
  }

  private compileText(source: string, at: JsonPath): Renderer {
    const parts = splitPlaceholders(source, (text) => this.malformed.push({ at, text }));
    for (const part of parts) {
      if (typeof part === "string") continue;
      const { references, literal } = part;
      this.placeholders.push({ source: part.source, references, literal, at, isInText: parts.length > 1 });
    }
    const [only] = parts;
    return parts.length === 1 && typeof only === "object" ? resolve.bind(null, only) : renderText.bind(null, parts);
  }
}

function renderText(parts: readonly (string | Placeholder)[], scope: TemplateScope): string {
  let text = "";
  for (const part of parts) {
    const value = typeof part === "string" ? part : resolve(part, scope);
    text += typeof value === "string" ? value : JSON.stringify(value);
    if ((scope.built ?? 0) + text.length > scope.limits.resultBytes) {
      throw limitExceeded("A template's text is too long", "resultBytes", scope.limits);
    }
  }
  scope.built = (scope.built ?? 0) + text.length;
  return text;
}

function resolve(placeholder: Placeholder, scope: TemplateScope): Json {
  let value: Json | undefined;
  for (const reference of placeholder.references) {
    value = scope.read(reference);
    if (value !== undefined && value !== null) return value;
  }
  if (placeholder.literal !== undefined) return placeholder.literal;
  if (value === null) return null;
  const missing = placeholder.references.map((reference) => {
    const reason = scope.whyMissing(reference);
    return formatPath([reference.namespace, ...reference.path]) + (reason ? ` (${reason})` : "");
  });
  const example = `${placeholder.source.slice(0, -1)} ?? null%`;
  const message = `There is no value at ${missing.join(" or ")}. Supply it, or give a fallback, as in ${example}.`;
  throw permanentFailure("template_unresolved", message);
}

/** Follows a reference's path from position `from`, through own properties only. */
export function readPath(root: Json | undefined, path: readonly string[], from = 0): Json | undefined {
  let value = root;
  for (let position = from; position < path.length && value !== undefined; position++) {
    value = getOwn(value, path[position] as string);
  }
  return value;
}

/** Whether a value is one placeholder and nothing else, so that it may render as any JSON type. */
export function isLonePlaceholder(value: Json | undefined): boolean {
  if (typeof value !== "string") return false;
  const parts = splitPlaceholders(value);
  return parts.length === 1 && typeof parts[0] === "object";
}

/** Whether rendering may put other values into this one. */
export function hasPlaceholder(value: Json): boolean {
  return new Template(value).placeholders.length > 0;
}

/** The template that renders as this very text: the signs that would open a placeholder are doubled. */
export function escapeTemplate(text: string): string {
  if (isLonePlaceholder(text.replace(/^%+/, "%"))) return text.replace(/^%+/, "$&$&");
  // From a run of signs to the next sign that is not in quotes, which is as far as a placeholder can reach.
  const candidates = /(%+)(?=([A-Za-z][^%"'\\]*(?:(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*')[^%"'\\]*)*%)|)/g;
  let escaped = "";
  let consumed = 0;
  for (let match = candidates.exec(text); match; match = candidates.exec(text)) {
    const [signs, , body] = match;
    if (!body || typeof splitPlaceholders(`%${body} `)[0] === "string") continue;
    escaped += text.slice(consumed, match.index) + signs + signs + body;
    candidates.lastIndex += body.length;
    consumed = candidates.lastIndex;
  }
  return escaped + text.slice(consumed);
}
