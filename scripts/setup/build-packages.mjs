import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { giveUp, pnpm, say } from "./commands.mjs";
import { fingerprint, stamp } from "./stamp.mjs";
import { manifestOf, packageFolders, root } from "./workspace.mjs";

const SHARED_INPUTS = ["pnpm-lock.yaml", "tsconfig.base.json", "tsup.base.ts", "scripts/licence-notices.ts"];
/** embedded-worker.js is written by the build itself. */
const NO_BUILD_INPUT = /^(node_modules|dist|test|bench|\..*|embedded-worker\.js.*)$|\.(test\.tsx?|md)$/;

/**
 * Builds the packages whose source or output has changed since their last build. Type declarations take most of the
 * time, so they are made only on request, and then also for the packages that depend on a changed one.
 */
export function buildPackages({ withTypes }) {
  const shared = fingerprint(SHARED_INPUTS.map((file) => join(root, file)));
  const packages = packageFolders()
    .filter(isBuilt)
    .map((folder) => {
      // Read before the build, so that an edit during it is noticed next time.
      const source = fingerprint([folder, ...bundledIn(folder)].flatMap((each) => filesIn(each, NO_BUILD_INPUT)));
      return {
        name: manifestOf(folder).name,
        built: stamp(`build-${basename(folder)}`),
        state: (hasTypes) => [shared, source, fingerprint(filesIn(join(folder, "dist"))), hasTypes].join(" "),
      };
    });
  const isFresh = ({ built, state }) => built.holds(state(true)) || (!withTypes && built.holds(state(false)));
  const stale = packages.filter((each) => !isFresh(each));
  if (stale.length === 0) return;

  say(`Building ${stale.length === packages.length ? "the packages" : stale.map(({ name }) => name).join(", ")}.`);
  for (const { built } of stale) built.clear();
  const filters = stale.map(({ name }) => `--filter=${withTypes ? "..." : ""}${name}`);
  const command = ["--recursive", ...filters, `--filter=!${manifestOf(root).name}`, "run", "build"];
  if (!pnpm(withTypes ? command : [...command, "--no-dts"], { quiet: true })) {
    giveUp("The build failed. The cause is above.");
  }
  for (const { built, state } of withTypes ? packages : stale) built.set(state(withTypes));
}

const isBuilt = (folder) => manifestOf(folder).scripts?.build !== undefined;

/** A browser app bundles every package that it uses. A library bundles only those with no build of their own. */
function bundledIn(folder) {
  const isApp = existsSync(join(folder, "src/app"));
  const { devDependencies = {} } = manifestOf(folder);
  return packageFolders().filter((other) => devDependencies[manifestOf(other).name] && (isApp || !isBuilt(other)));
}

function filesIn(folder, skipped) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !skipped?.test(name))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name), skipped) : join(folder, entry.name)));
}
