import { join } from "node:path";
import { pnpm } from "./setup/commands.mjs";
import { manifestOf, packageFolders } from "./setup/workspace.mjs";

export const publishedFolders = () => packageFolders().filter((folder) => !manifestOf(folder).private);

export const tarballName = ({ name, version }) => `${name.slice(1).replace("/", "-")}-${version}.tgz`;

/**
 * Packs the built packages into a folder, as a release would, and gives the tarballs' paths. With `name`, it packs only
 * that package and those that it needs at run time.
 */
export function packPackages(destination, name) {
  const all = publishedFolders().map(manifestOf);
  const chosen = new Set(all.filter((manifest) => name === undefined || manifest.name === name));
  for (const { dependencies, peerDependencies } of chosen) {
    for (const other of all) if (dependencies?.[other.name] || peerDependencies?.[other.name]) chosen.add(other);
  }
  const filters = [...chosen].map((manifest) => `--filter=${manifest.name}`);
  if (!pnpm(["--recursive", ...filters, "pack", `--pack-destination=${destination}`], { quiet: true })) {
    throw new Error("The packages could not be packed. The cause is above.");
  }
  return [...chosen].map((manifest) => join(destination, tarballName(manifest)));
}
