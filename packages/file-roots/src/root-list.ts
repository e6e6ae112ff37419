import { resolve } from "node:path";
import { FredicaError } from "@fredica/core";

/**
 * A folder or file that tasks may use. Each tenant gets a folder of its own in it, unless it is given as `{ shared }`.
 * `{ except }` is one that no task may use, whichever roots hold it.
 */
export type Root = string | { readonly shared: string } | { readonly except: string };

export interface AllowedRoot {
  readonly path: string;
  readonly isShared: boolean;
}

export interface RootList {
  allowed: readonly [AllowedRoot, ...AllowedRoot[]];
  exceptions: readonly string[];
}

/** Checks the host's list, and makes its paths absolute. */
export function readRootList(roots: readonly Root[]): RootList {
  const allowed: AllowedRoot[] = [];
  const exceptions: string[] = [];
  for (const root of Array.isArray(roots) ? roots : []) {
    const fields: [string, unknown][] = typeof root === "string" ? [["", root]] : Object.entries(root ?? {});
    const [kind, path] = fields[0] ?? [];
    if (fields.length > 1 || typeof path !== "string" || path === "") throw invalidRoots();
    if (kind === "except") exceptions.push(resolve(path));
    else if (kind === "" || kind === "shared") allowed.push({ path: resolve(path), isShared: kind === "shared" });
    else throw invalidRoots();
  }
  const [first, ...others] = allowed;
  if (first === undefined) throw invalidRoots();
  return { allowed: [first, ...others], exceptions };
}

function invalidRoots(): FredicaError {
  const example = '["./data"] or [".", { except: "fredica.db" }, { shared: "fonts" }]';
  return new FredicaError("invalid_options", `\`roots\` must list the folders that tasks may use, such as ${example}.`);
}
