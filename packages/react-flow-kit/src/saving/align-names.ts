import { getOwn, isObject, type Json, type JsonObject, type Renames } from "@fredica/core/model";
import { isSame } from "../state/compare";
import { freeName } from "../state/free-name";

/** Something that the rest of a document refers to by name, such as a node or an input. */
export interface Named {
  name: string;
  /** Only things of one kind can be the same thing under two names. */
  kind: string;
  /** What it is recognised by. */
  traits: JsonObject;
  /** Weaker signs, as another may come to stand in its place. */
  surroundings?: JsonObject;
}

export interface Naming<Content> {
  /** In an order that a rename keeps. */
  itemsOf(content: Content): Named[];
  rename(content: Content, renames: Renames): Content;
  /** Two new ones of one name are meant as the same. */
  isNameAll?: boolean;
}

export type Versions<Content> = [base: Content, mine: Content, theirs: Content];

interface Aligned<Content> {
  versions: Versions<Content>;
  renamed: [from: string, to: string][];
  /** One side renamed these, and the other deleted them. */
  kept: string[];
}

const TRAIT_WEIGHT = 10;

/** What one thing is called in each version that has it. */
type Identity = Partial<Versions<string>>;

/**
 * Gives each thing one name in all three versions, and different things different names, so that they can be merged by
 * name. With `twinsAreOne`, two new things that are alike in all are one.
 */
export function alignNames<Content>(
  versions: Versions<Content>,
  naming: Naming<Content>,
  twinsAreOne: boolean,
): Aligned<Content> {
  const [base, mine, theirs] = versions.map(
    (content) => new Map(naming.itemsOf(content).map((item) => [item.name, item])),
  ) as Versions<Map<string, Named>>;
  const [myNames, theirNames] = [laterNames(base, mine), laterNames(base, theirs)];
  const kept: string[] = [];
  const old = [...base.keys()].map((name): Identity => {
    const [my, their] = [myNames.get(name), theirNames.get(name)];
    const only = my === undefined ? their : their === undefined ? my : undefined;
    if (only === undefined || only === name) return [name, my, their];
    kept.push(only);
    return [name];
  });
  const newIn = (side: 1 | 2, items: Map<string, Named>): Set<string> => {
    const known = new Set(old.map((identity) => identity[side]));
    return new Set([...items.keys()].filter((name) => !known.has(name)));
  };
  const myNew = newIn(1, mine);
  const theirNew = [...newIn(2, theirs)].map((name): Identity => {
    const isOne = naming.isNameAll || (twinsAreOne && isSame(mine.get(name), theirs.get(name)));
    return [undefined, isOne && myNew.delete(name) ? name : undefined, name];
  });

  const wish = ([name, my, their]: Identity): string => (my !== name ? (my ?? their ?? name) : (their ?? my)) as string;
  // Their names are stored already, so they choose first. What both deleted chooses last.
  const turn = (identity: Identity): number => (wish(identity) === identity[2] ? 0 : identity[1] !== undefined ? 1 : 2);
  const all = [...old, ...theirNew, ...[...myNew].map((name): Identity => [undefined, name])];
  const [wished, given] = [new Set(all.map(wish)), new Set<string>()];
  const renames = versions.map(() => new Map<string, string>());
  const renamed: [string, string][] = [];
  for (const identity of all.sort((a, b) => turn(a) - turn(b))) {
    const name = given.has(wish(identity)) ? freeName(wish(identity), wished) : wish(identity);
    wished.add(name);
    given.add(name);
    for (const [side, own] of identity.entries()) {
      if (own === undefined || own === name) continue;
      renames[side]?.set(own, name);
      if (side > 0) renamed.push([own, name]);
    }
  }
  const aligned = versions.map((content, side) =>
    renames[side]?.size ? naming.rename(content, renames[side]) : content,
  );
  return { versions: aligned as Versions<Content>, renamed, kept };
}

/** What each thing of `before` is called in `after`. Nothing records a rename, so a new name goes to what it is most like. */
function laterNames(before: Map<string, Named>, after: Map<string, Named>): Map<string, string> {
  const shared = [...before.keys()].filter((name) => after.has(name));
  const [earlier, later] = [placesIn(before, after), placesIn(after, before)];
  const likeness = (a: Named, b: Named): number =>
    TRAIT_WEIGHT * sharedTraits(a.traits, b.traits) +
    sharedTraits(a.surroundings ?? {}, b.surroundings) +
    Number(earlier.get(a.name) === later.get(b.name));
  const order = new Map([...after.keys()].map((name, index) => [name, index]));
  const guesses = [...after.values()].flatMap((item) => {
    if (before.has(item.name)) return [];
    return [...before.values()].flatMap((source) => {
      // Its old name may have gone to something that was added later.
      const holder = after.get(source.name);
      if (source.kind !== item.kind || Number(order.get(source.name)) < Number(order.get(item.name))) return [];
      const score = likeness(source, item);
      return score > (holder ? likeness(source, holder) : 0) ? { from: source.name, to: item.name, score } : [];
    });
  });
  const [names, claimed] = [new Map<string, string>(), new Set<string>()];
  for (const { from, to } of guesses.sort((a, b) => b.score - a.score)) {
    if (names.has(from) || claimed.has(to)) continue;
    names.set(from, to);
    claimed.add(to);
  }
  return new Map([...shared.map((name) => [name, name] as const), ...names]);
}

/** For each thing, how many before it are in the other version too. */
function placesIn(items: Map<string, Named>, other: Map<string, Named>): Map<string, number> {
  let count = 0;
  return new Map([...items.keys()].map((name) => [name, other.has(name) ? count++ : count]));
}

function sharedTraits(a: Json | undefined, b: Json | undefined): number {
  if (!isObject(a)) return Number(isSame(a, b));
  return Object.entries(a).reduce((sum, [key, part]) => sum + sharedTraits(part, getOwn(b, key)), 0);
}
