import { resolve } from "node:path";
import { FredicaError } from "@fredica/core";

/** A folder or file that tasks may use, or `{ except }` for one that they may not, whichever roots hold it. */
export type Root = string | { readonly except: string };

export interface RootList {
  allowed: readonly [string, ...string[]];
  exceptions: readonly string[];
}

/** Checks the host's list, and makes its paths absolute. */
export function readRootList(roots: readonly Root[]): RootList {
  const allowed: string[] = [];
  const exceptions: string[] = [];
  for (const root of Array.isArray(roots) ? roots : []) {
    const [list, path] = typeof root === "string" ? [allowed, root] : [exceptions, root?.except];
    if (typeof path !== "string" || path === "") throw invalidRoots();
    list.push(resolve(path));
  }
  const [first, ...others] = allowed;
  if (first === undefined) throw invalidRoots();
  return { allowed: [first, ...others], exceptions };
}

function invalidRoots(): FredicaError {
  const example = '["./data"] or [".", { except: "fredica.db" }]';
  return new FredicaError("invalid_options", `\`roots\` must list the folders that tasks may use, such as ${example}.`);
}
