import { readlink, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

const MAX_LINKS = 40;

/**
 * Where an absolute path leads once every symbolic link is followed, whether or not anything is there yet.
 * Only a loop of links makes it fail, so that a path outside the roots gets one answer whatever is found there.
 */
export async function realPath(path: string, budget = { links: MAX_LINKS }): Promise<string> {
  const existing = await realpath(path).catch(() => undefined);
  if (existing !== undefined || dirname(path) === path) return existing ?? path;
  const folder = await realPath(dirname(path), budget);
  const place = join(folder, basename(path));
  const danglingLink = await readlink(place).catch(() => undefined);
  if (danglingLink === undefined) return place;
  if (budget.links-- === 0) throw Object.assign(new Error("Too many symbolic links"), { code: "ELOOP" });
  return realPath(resolve(folder, danglingLink), budget);
}

export function isWithin(root: string, path: string): boolean {
  const steps = relative(root, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** Many disks take two such spellings for one name. */
export function folded(path: string): string {
  return path.normalize().toLowerCase();
}
