import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { Refusal } from "../refusal";
import type { Access } from "./access";
import type { HostOptions, WorkOptions } from "./host-options";

export const CONFIG_NAMES = ["ts", "mts", "cts", "js", "mjs", "cjs"].map((ending) => `fredica.config.${ending}`);

/** Where a run's tasks work, and what they may reach. It is kept with the run, for whichever command carries it on. */
export interface Workplace extends Access {
  folder: string;
  config: string | null;
}

/** The current folder, with what the options and `grants` allow. */
export function currentWorkplace(options: WorkOptions, ...grants: Access[]): Workplace {
  const here = { folder: process.cwd(), config: findConfig(options), paths: [], hosts: [] };
  return widened(here, options, ...grants);
}

/** Whether a command's folder is there to go back to. */
export function isReachable(place: Workplace & { host: string }): boolean {
  return place.host === hostname() && existsSync(place.folder);
}

/** The same place, with more that the user has named from the current folder. */
export function widened(workplace: Workplace, options: WorkOptions, ...grants: Access[]): Workplace {
  const all = [workplace, ...grants, { paths: options.allowPath ?? [], hosts: options.allowHost ?? [] }];
  return {
    folder: workplace.folder,
    config: options.config ? findConfig(options) : workplace.config,
    paths: [...new Set(all.flatMap(({ paths }) => paths.map((path) => resolve(path))))],
    hosts: [...new Set(all.flatMap(({ hosts }) => hosts))],
  };
}

export const configsIn = (folder: string): string[] => CONFIG_NAMES.filter((name) => existsSync(resolve(folder, name)));

/** Folders above the current one are not searched: the file is code, and they may be someone else's. */
function findConfig({ config }: HostOptions): string | null {
  const named = config || process.env.FREDICA_CONFIG;
  if (named) return resolve(named);
  const found = configsIn(".");
  if (found.length > 1) {
    throw new Refusal("invalid_config", `This folder has ${found.join(" and ")}. Remove one, or choose with --config.`);
  }
  return found[0] ? resolve(found[0]) : null;
}
