import { type EditableDefinition, getOwn, isObject, type Json, type JsonPath } from "@fredica/core/model";
import { isSame } from "../state/compare";

export interface Merge {
  definition: EditableDefinition;
  /** Where both sides changed the same thing differently, such as `["nodes", "ask", "label"]`. Mine stands there. */
  clashes: JsonPath[];
}

type Part = Json | undefined;

/** Joins two sets of changes to one workflow: nodes and edges by id, and objects field by field. */
export function mergeDefinitions(
  base: EditableDefinition,
  mine: EditableDefinition,
  theirs: EditableDefinition,
): Merge {
  const clashes: JsonPath[] = [];
  const merge = (old: Part, my: Part, their: Part, path: JsonPath): Part => {
    if (isSame(my, their) || isSame(old, their)) return my;
    if (isSame(old, my)) return their;
    if (path.length === 3 && path[0] === "nodes" && path[2] === "position") return my;
    if (path.length === 1 && (path[0] === "nodes" || path[0] === "edges")) {
      const [before, a, b] = [byId(old), byId(my), byId(their)];
      const keys = [...new Set([...a.keys(), ...b.keys()])];
      return keys.flatMap((key) => merge(before.get(key), a.get(key), b.get(key), [...path, key]) ?? []);
    }
    // Two new nodes that happen to share an id are not two halves of one.
    if (!isObject(my) || !isObject(their) || (old === undefined && path.length === 2)) {
      clashes.push(path);
      return my;
    }
    const fields = [...new Set([...Object.keys(my), ...Object.keys(their)])].map((key) => [
      key,
      merge(getOwn(old, key), getOwn(my, key), getOwn(their, key), [...path, key]),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  };
  return { definition: merge(base as Json, mine as Json, theirs as Json, []) as EditableDefinition, clashes };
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
