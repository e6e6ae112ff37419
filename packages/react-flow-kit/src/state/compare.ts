import { getOwn, type Json, type JsonPath } from "@fredica/core/model";

const isContainer = (value: unknown): value is object => typeof value === "object" && value !== null;

function differingKeys(a: unknown, b: unknown): string[] {
  const keys = new Set([a, b].flatMap((side) => (isContainer(side) ? Object.keys(side) : [])));
  return [...keys].filter((key) => !isSame(getOwn(a as Json, key), getOwn(b as Json, key)));
}

/** Whether two JSON values are equal. It does not look into the parts that they share, so an edit is quick to compare. */
export function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const differs = (key: string): boolean => !isSame(getOwn(a as Json, key), getOwn(b as Json, key));
  return !Object.keys(a).some(differs) && !Object.keys(b).some((key) => !Object.hasOwn(a, key) && differs(key));
}

/** The deepest place that holds every difference between two values. */
export function placeOfChange(a: unknown, b: unknown): JsonPath {
  const [key, ...others] = differingKeys(a, b);
  if (key === undefined || others.length > 0) return [];
  return [key, ...placeOfChange(getOwn(a as Json, key), getOwn(b as Json, key))];
}
