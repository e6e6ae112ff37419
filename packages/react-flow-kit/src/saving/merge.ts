import { getOwn, isObject, type Json, type JsonObject, type JsonPath } from "@fredica/core/model";
import { isSame } from "../state/compare";
import { alignNames, type Naming, type Versions } from "./align-names";

/** How one kind of document is made up. */
export interface MergeRules<Content> {
  /** The lists of what stands on the canvas. */
  cards: readonly (keyof Content & string)[];
  /** The list of what joins them, and its two fields that name a card. */
  lines: { list: keyof Content & string; ends: readonly [string, string] };
  namings: readonly Naming<Content>[];
}

export interface MergeNotes {
  /** Where both sides changed the same thing differently, such as "ask.label" for a node's. Mine stands there. */
  clashes: string[];
  /** What one side deleted, and the other changed or connected. It stays. */
  kept: string[];
  /** What has another name than it had on one side. */
  renamed: [from: string, to: string][];
}

type Part = Json | undefined;
type Lists = Record<string, JsonObject[]>;

/** Lists of names whose order means nothing. */
const SETS = ["required", "enum", "resources"];
const CLEAR_OF_CARD = 120;

/**
 * Joins two sets of changes to one document: cards and lines one by one, and objects field by field. With `twinsAreOne`,
 * theirs may hold some of mine already.
 */
export function mergeChanges<Content extends object>(
  given: Versions<Content>,
  rules: MergeRules<Content>,
  { twinsAreOne = false } = {},
): MergeNotes & { merged: Content } {
  const notes: MergeNotes = { clashes: [], kept: [], renamed: [] };
  let versions = given;
  for (const naming of rules.namings) {
    const aligned = alignNames(versions, naming, twinsAreOne);
    versions = aligned.versions;
    notes.kept.push(...aligned.kept);
    notes.renamed.push(...aligned.renamed);
  }

  const lists: string[] = [...rules.cards, rules.lines.list];
  const merge = (old: Part, my: Part, their: Part, path: JsonPath): Part => {
    if (isSame(my, their) || isSame(old, their)) return my;
    if (isSame(old, my)) return their;
    const isInList = lists.includes(path[0] as string);
    if (isInList && path.length === 3 && path[2] === "position") return my;
    if (isInList && path.length === 1) {
      const [before, a, b] = [byId(old), byId(my), byId(their)];
      const keys = [...new Set([...a.keys(), ...b.keys()])];
      return keys.flatMap((key) => merge(before.get(key), a.get(key), b.get(key), [...path, key]) ?? []);
    }
    if (isInList && path.length === 2 && (my === undefined || their === undefined)) {
      // A move is no reason to keep it.
      if (isSame({ ...(old as object), position: 0 }, { ...((my ?? their) as object), position: 0 })) return undefined;
      notes.kept.push(String(path[1]));
      return my ?? their;
    }
    const sets = [old, my, their].map((part) => part ?? []);
    if (SETS.includes(path.at(-1) as string) && sets.every(isNameList)) return mergeSets(sets as Versions<Json[]>);
    if (!isObject(my) || !isObject(their)) {
      notes.clashes.push(path.slice(isInList ? 1 : 0).join("."));
      return my;
    }
    const fields = [...new Set([...Object.keys(my), ...Object.keys(their)])].map((key) => [
      key,
      merge(getOwn(old, key), getOwn(my, key), getOwn(their, key), [...path, key]),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  };
  const [base, mine, theirs] = versions as unknown as Versions<Lists>;
  const merged = { ...(merge(base, mine, theirs, []) as Lists) };
  rejoin(merged, [mine, theirs], rules, notes.kept);
  for (const list of rules.cards) merged[list] = uncovered(merged[list] ?? [], byId(base[list]));
  return { merged: merged as Content, ...notes };
}

const isNameList = (part: Json): boolean => Array.isArray(part) && part.every((item) => typeof item === "string");

function mergeSets([old, my, their]: Versions<Json[]>): Part {
  const all = [...new Set([...my, ...their])];
  const left = all.filter((item) => !old.includes(item) || (my.includes(item) && their.includes(item)));
  return left.length > 0 ? left : undefined;
}

/** Brings back a deleted card that a line needs, and the lines of each card that is kept, as it would else run first. */
function rejoin<Content>(merged: Lists, sides: Lists[], { cards, lines }: MergeRules<Content>, kept: string[]): void {
  const endsOf = (line: Json): string[] => lines.ends.map((end) => String(getOwn(line, end)));
  const bringBack = (list: string, isNeeded: (item: Json, id: string) => boolean): string[] => {
    const here = byId(merged[list]);
    const missing = sides.flatMap((side) => [...byId(side[list])]).filter(([id]) => !here.has(id));
    const back = new Map(missing.filter(([id, item]) => isNeeded(item, id)));
    merged[list] = [...here.values(), ...back.values()] as JsonObject[];
    return [...back.keys()];
  };
  const joined = new Set(merged[lines.list]?.flatMap(endsOf));
  for (const list of cards) kept.push(...bringBack(list, (_, id) => joined.has(id)));
  const present = new Set(cards.flatMap((list) => [...byId(merged[list]).keys()]));
  bringBack(lines.list, (line) => {
    const ends = endsOf(line);
    return ends.every((id) => present.has(id)) && ends.some((id) => kept.includes(id));
  });
}

/** Both sides may have put a new card in the same free place. */
function uncovered(cards: JsonObject[], old: ReadonlyMap<string, Json>): JsonObject[] {
  const taken = new Set<string>();
  return cards.map((card) => {
    const { x, y: first } = Object(card.position);
    let y = first;
    while (Number.isSafeInteger(y) && !old.has(String(card.id)) && taken.has(`${x} ${y}`)) y += CLEAR_OF_CARD;
    taken.add(`${x} ${y}`);
    return y === first ? card : { ...card, position: { x, y } };
  });
}

/** A draft may repeat an id, and then each copy gets a key of its own. */
function byId(list: Part): Map<string, Json> {
  const items = new Map<string, Json>();
  for (const item of (list ?? []) as Json[]) {
    let key = String(getOwn(item, "id"));
    while (items.has(key)) key += "'";
    items.set(key, item);
  }
  return items;
}
