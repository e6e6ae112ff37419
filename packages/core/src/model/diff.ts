import { type DefinitionContent, STAMP_FIELDS, type WorkflowEdge } from "./definition";
import { canonicalJson, getOwn, isObject, type Json, type JsonPath } from "./json";
import type { WorkflowNode } from "./nodes/index";
import { finishNow, type Work } from "./work";

/** One value that differs. `before` is absent if it was added, and `after` if it was removed. */
export interface FieldChange {
  path: JsonPath;
  before?: Json;
  after?: Json;
}

export interface ListDiff<Item> {
  added: Item[];
  removed: Item[];
  /** Each path starts inside the node or edge. */
  changed: { id: string; changes: FieldChange[] }[];
}

export interface DefinitionDiff {
  /** Changes outside the nodes and edges. */
  fields: FieldChange[];
  /** A new `position` counts only in `moved`, so that a tidied layout hides no real change. */
  nodes: ListDiff<WorkflowNode> & { moved: string[] };
  edges: ListDiff<WorkflowEdge>;
}

/** What changed between two versions. The order of keys, nodes and edges is no change. It takes broken drafts too. */
export function diffDefinitions(from: DefinitionContent, to: DefinitionContent): DefinitionDiff {
  return finishNow(compareDefinitions(from, to));
}

/** The same, as work that can be paused. */
export function* compareDefinitions(from: DefinitionContent, to: DefinitionContent): Work<DefinitionDiff> {
  const [before, after] = [from as Json, to as Json];
  const lists = ["nodes", "edges"].filter((field) => [before, after].every((it) => Array.isArray(getOwn(it, field))));
  const pairsOf = (field: string, ignored: string): Work<Pairing> =>
    lists.includes(field)
      ? pairUp(getOwn(before, field) as Json[], getOwn(after, field) as Json[], ignored)
      : pairUp([], [], ignored);

  const nodes = yield* pairsOf("nodes", "position");
  const moved: string[] = [];
  for (const [old, now] of nodes.pairs) {
    if (!isSame(getOwn(old, "position"), getOwn(now, "position"))) moved.push(idOf(now) as string);
    yield;
  }
  return {
    fields: changesBetween(before, after, ["id", ...STAMP_FIELDS, ...lists]),
    nodes: { ...(yield* listDiff<WorkflowNode>(nodes, "position")), moved },
    // An edge is what it joins, whatever id an editor has given it.
    edges: yield* listDiff<WorkflowEdge>(yield* pairsOf("edges", "id"), "id"),
  };
}

export function isEmptyDiff({ fields, nodes, edges }: DefinitionDiff): boolean {
  return [fields, ...Object.values(nodes), ...Object.values(edges)].every((list) => list.length === 0);
}

interface Pairing {
  readonly pairs: [before: Json, after: Json][];
  removed: Json[];
  added: Json[];
}

function idOf(item: Json): string | undefined {
  const id = getOwn(item, "id");
  return typeof id === "string" ? id : undefined;
}

/** Most items are the same to the letter. That is quick to find, and they need no pair. */
const textOf = (item: Json): string => JSON.stringify(item);

/** Pairs equal items first, and then those with one id, as a draft may use an id twice or not at all. */
function* pairUp(before: Json[], after: Json[], ignored: string): Work<Pairing> {
  const pairing: Pairing = { pairs: [], removed: before, added: after };
  const contentOf = (item: Json): string =>
    canonicalJson(isObject(item) && idOf(item) !== undefined ? { ...item, [ignored]: undefined } : item);
  for (const keyOf of [textOf, contentOf, idOf]) {
    const { removed, added } = pairing;
    // Last to first, so that `pop` gives the earliest.
    const waiting = new Map<string | undefined, number[]>();
    for (let position = removed.length - 1; position >= 0; position--) {
      const key = keyOf(removed[position] as Json);
      if (key !== undefined && !waiting.get(key)?.push(position)) waiting.set(key, [position]);
      yield;
    }
    const paired = new Set<number | undefined>();
    pairing.added = [];
    for (const item of added) {
      const position = waiting.get(keyOf(item))?.pop();
      paired.add(position);
      if (position === undefined) pairing.added.push(item);
      else if (keyOf !== textOf) pairing.pairs.push([removed[position] as Json, item]);
      yield;
    }
    pairing.removed = removed.filter((_, position) => !paired.has(position));
  }
  return pairing;
}

function* listDiff<Item>({ pairs, added, removed }: Pairing, ignored: string): Work<ListDiff<Item>> {
  const changed: ListDiff<Item>["changed"] = [];
  for (const [before, after] of pairs) {
    const changes = changesBetween(before, after, [ignored]);
    if (changes.length > 0) changed.push({ id: idOf(after) as string, changes });
    yield;
  }
  return { added: added as Item[], removed: removed as Item[], changed };
}

function isSame(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || (typeof a === "object" && typeof b === "object" && canonicalJson(a) === canonicalJson(b));
}

/** Goes into objects, and gives any other value whole. */
function changesBetween(from: Json, to: Json, ignored: readonly string[]): FieldChange[] {
  const changes: FieldChange[] = [];
  const compare = (before: Json | undefined, after: Json | undefined, path: JsonPath): void => {
    if (isObject(before) && isObject(after)) {
      for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
        if (path.length > 0 || !ignored.includes(key)) compare(getOwn(before, key), getOwn(after, key), [...path, key]);
      }
    } else if (!isSame(before, after)) {
      changes.push({ path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) });
    }
  };
  compare(from, to, []);
  return changes;
}
