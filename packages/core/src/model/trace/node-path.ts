/** `a[3].b` is inside `a[3]`, which is inside `a`. A node's id holds no dot or bracket. */
export function parentOf(path: string): string | undefined {
  const cut = Math.max(path.lastIndexOf("."), path.lastIndexOf("["));
  return cut < 0 ? undefined : path.slice(0, cut);
}

/** Outermost first. */
export function ancestorsOf(path: string): string[] {
  const parent = parentOf(path);
  return parent === undefined ? [] : [...ancestorsOf(parent), parent];
}

/** Its place in a `for_each`, if it is an item of one. */
export function itemIndexOf(path: string): number | undefined {
  return path.endsWith("]") ? Number(path.slice(path.lastIndexOf("[") + 1, -1)) : undefined;
}
