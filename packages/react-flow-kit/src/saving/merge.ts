import { getOwn, isObject, type Json, type JsonPath } from "@fredica/core/model";
import { isSame } from "../state/compare";

export interface Merge<Content> {
  merged: Content;
  /** Where both sides changed the same thing differently, such as "ask.label" for a node's. Mine stands there. */
  clashes: string[];
}

type Part = Json | undefined;

/** Joins two sets of changes to one document: the items of its `lists` by id, and objects field by field. */
export function mergeChanges<Content extends object>(
  base: Content,
  mine: Content,
  theirs: Content,
  lists: readonly (keyof Content & string)[],
): Merge<Content> {
  const clashes: string[] = [];
  const merge = (old: Part, my: Part, their: Part, path: JsonPath): Part => {
    if (isSame(my, their) || isSame(old, their)) return my;
    if (isSame(old, my)) return their;
    const isInList = lists.some((list) => list === path[0]);
    if (isInList && path.length === 3 && path[2] === "position") return my;
    if (isInList && path.length === 1) {
      const [before, a, b] = [byId(old), byId(my), byId(their)];
      const keys = [...new Set([...a.keys(), ...b.keys()])];
      return keys.flatMap((key) => merge(before.get(key), a.get(key), b.get(key), [...path, key]) ?? []);
    }
    // Two new nodes that happen to share an id are not two halves of one.
    if (!isObject(my) || !isObject(their) || (old === undefined && path.length === 2)) {
      clashes.push(isInList ? path.slice(1).join(".") : path.join("."));
      return my;
    }
    const fields = [...new Set([...Object.keys(my), ...Object.keys(their)])].map((key) => [
      key,
      merge(getOwn(old, key), getOwn(my, key), getOwn(their, key), [...path, key]),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  };
  return { merged: merge(base as Json, mine as Json, theirs as Json, []) as Content, clashes };
}

/** A draft may repeat an id, and then each copy gets a key of its own. */
function byId(list: Part): Map<string, Json> {
  const items = new Map<string, Json>();
  for (const item of list as Json[]) {
    let key = String(getOwn(item, "id"));
    while (items.has(key)) key += "'";
    items.set(key, item);
  }
  return items;
}
