import {
  conditionAccessor,
  ENDS_BRANCH,
  fieldsOf,
  formatPath,
  getOwn,
  type Json,
  type JsonObject,
  MAY_BE_SKIPPED,
  schemaAt,
  splitPlaceholders,
  typeNames,
} from "@fredica/core/model";
import { propertiesOf } from "./schema-edits";

export interface Suggestion {
  /** The whole path, as it is written. */
  text: string;
  path: readonly string[];
  type: string;
  description: string;
  /** It is a namespace whose names are not known, so the user goes on by hand. */
  isOpenEnded: boolean;
  /** It lies in the result of a node that a branch may skip, or in an optional input. */
  mayBeMissing: boolean;
  /** It reads the same field from the end of each branch. */
  joinsBranches?: boolean;
}

/** What may replace the text from `from` to the cursor. Whoever shows them filters them by that text. */
export interface Suggestions {
  from: number;
  options: Suggestion[];
}

const MOST_OPTIONS = 2000;
const NAME = String.raw`[\p{L}\p{M}\p{N}_$-]`;
const ACCESS = String.raw`(?:\??\.${NAME}+|(?:\?\.)?\[(?:\d+|"[^"]*"|'[^']*')\])`;
const UNFINISHED = String.raw`(?:[\p{L}]${NAME}*${ACCESS}*(?:\??\.|\[[^\]]*)?)`;
const IN_TEMPLATE = new RegExp(String.raw`(%+)(?:[^%\s]+\s*\?\?\s*)*(${UNFINISHED}?)$`, "u");
const IN_CONDITION = new RegExp(String.raw`(?<![\p{L}\p{N}_$.'"\]])${UNFINISHED}$`, "u");
const KEY = new RegExp(String.raw`(${NAME}+)(?=\??\.|\[)|\[["']?([^\]"']*)["']?\]`, "gu");
// Only the end of a long prompt can hold the placeholder that is being typed.
const LOOK_BACK = 500;

/** Names for the placeholder that is being typed at the end of `before`, or undefined if none is. */
export function completeTemplate(before: string, scope: JsonObject): Suggestions | undefined {
  const tail = before.slice(-LOOK_BACK);
  const match = IN_TEMPLATE.exec(tail);
  if (!match) return undefined;
  const [, signs = "", typed = ""] = match;
  const upToSigns = tail.slice(0, match.index + signs.length);
  // The engine's parser says whether a placeholder that began here would be one: "%" may also close one, or be escaped.
  const last = splitPlaceholders(`${upToSigns}inputs.x%`).at(-1);
  if (typeof last !== "object") return undefined;
  // "50%" is text until a name follows.
  if (typed === "" && /\d%$/.test(tail)) return undefined;
  const options = optionsFor(typed, scope, templatePath);
  return { from: before.length - typed.length, options: [...acrossBranches(options, scope), ...options] };
}

/** Names for the read that is being typed at the end of `before`. With `always`, also where none has begun. */
export function completeCondition(before: string, scope: JsonObject, always = false): Suggestions | undefined {
  const typed = IN_CONDITION.exec(before.slice(-LOOK_BACK))?.[0] ?? (always ? "" : undefined);
  if (typed === undefined) return undefined;
  return { from: before.length - typed.length, options: optionsFor(typed, scope, conditionPath) };
}

type Spelling = (path: readonly string[], mayBeSkipped: boolean) => string;

const templatePath: Spelling = (path) => formatPath(path);

const conditionPath: Spelling = ([root, ...keys], mayBeSkipped) =>
  root +
  keys
    .map((key, depth) => (/^\d+$/.test(key) ? `[${key}]` : conditionAccessor(key, mayBeSkipped && depth === 1)))
    .join("");

/** The fields below what has been typed, to the depth of a node's own fields or one level on. */
function optionsFor(typed: string, scope: JsonObject, spell: Spelling): Suggestion[] {
  const start = [...typed.matchAll(KEY)].map(([, name, quoted]) => (name ?? quoted) as string);
  const deepest = Math.max(3, start.length + 1);
  const options: Suggestion[] = [];
  const visit = (path: string[], schema: Json | undefined): void => {
    const isList = typeNames(schema).includes("array") && path.length === start.length;
    const first = isList ? schemaAt(schema, ["0"]) : undefined;
    for (const [name, field] of first === undefined ? fieldsOf(schema) : [["0", first] as const]) {
      if (options.length >= MOST_OPTIONS) return;
      const inner = [...path, name];
      const mayBeSkipped = getOwn(schemaAt(scope, inner.slice(0, 2)), MAY_BE_SKIPPED) === true;
      const description = getOwn(field, "description") || getOwn(field, "title");
      const isNamespace = inner.length === 1 && name !== "item" && name !== "index";

      const option = {
        text: spell(inner, mayBeSkipped),
        type: typeNames(field).join(" | "),
        description: typeof description === "string" ? description : "",
        isOpenEnded: isNamespace,
        mayBeMissing: mayBeSkipped || isOptionalInput(inner, scope),
        path: inner,
      };
      // A field is wanted more often than all of the result that holds it.
      if (inner.length < deepest) visit(inner, field);
      if (!isNamespace || getOwn(field, "properties") === undefined) options.push(option);
    }
  };
  visit(start, schemaAt(scope, start));
  return options;
}

function isOptionalInput(path: readonly string[], scope: JsonObject): boolean {
  return (
    path[0] === "inputs" &&
    path.some((key, depth) => {
      const field = depth > 0 && propertiesOf(schemaAt(scope, path.slice(0, depth))).find(({ name }) => name === key);
      return field && !field.required && getOwn(field.schema, "default") === undefined;
    })
  );
}

/** For each field that several branches end with, a read of whichever of them ran. */
function acrossBranches(options: readonly Suggestion[], scope: JsonObject): Suggestion[] {
  const byField = new Map<string, Suggestion[]>();
  for (const option of options) {
    if (getOwn(schemaAt(scope, option.path.slice(0, 2)), ENDS_BRANCH) !== true) continue;
    const field = formatPath(option.path.slice(2));
    byField.set(field, [...(byField.get(field) ?? []), option]);
  }
  return [...byField.values()].flatMap((reads) => {
    const text = reads.map((read) => read.text).join(" ?? ");
    return reads.length > 1 ? { ...(reads[0] as Suggestion), text, joinsBranches: true } : [];
  });
}

/** The start and end of each placeholder in a text, as the engine reads it. */
export function placeholderRanges(text: string): [from: number, to: number][] {
  const ranges: [number, number][] = [];
  let searched = 0;
  for (const part of splitPlaceholders(text)) {
    if (typeof part === "string") continue;
    let from = text.indexOf(part.source, searched);
    // An escaped copy may come first.
    while (signsBefore(text, from, searched) % 2 === 1) from = text.indexOf(part.source, from + part.source.length);
    searched = from + part.source.length;
    ranges.push([from, searched]);
  }
  return ranges;
}

function signsBefore(text: string, position: number, floor: number): number {
  let start = position;
  while (start > floor && text[start - 1] === "%") start--;
  return position - start;
}
