import { existsSync, realpathSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { giveUp, outputOf, pnpm, say } from "./commands.mjs";
import { installPrograms } from "./install-programs.mjs";
import { compiler } from "./programs.mjs";
import { fingerprint, stamp } from "./stamp.mjs";
import { packageFolders, root } from "./workspace.mjs";

const store = join(root, "packages/store-sqlite");

export function installDependencies() {
  const manifests = [root, ...packageFolders()].map((folder) => join(folder, "package.json"));
  const wanted = fingerprint([...manifests, join(root, "pnpm-lock.yaml"), join(root, "pnpm-workspace.yaml")]);
  const linked = () => packageFolders().map((folder) => existsSync(join(folder, "node_modules")));
  const state = () => [wanted, linked(), root, process.version, process.platform, process.arch].join(" ");
  const installed = stamp("dependencies");
  if (installed.holds(state())) return;

  installed.clear();
  // Without `--prod=false`, NODE_ENV=production would leave out the build tools.
  const install = ["install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
  const works = process.versions.node.startsWith("20.") ? installWithSqlite12(install) : installWithSqlite13(install);
  if (!works) giveUp("The dependencies could not be installed. The cause is above.");
  installed.set(state());
}

function installWithSqlite12(install) {
  say("Installing dependencies. If SQLite has to be compiled, that takes a minute or two.");
  if (!withCompiler(install)) return false;
  linkSqlite(12);
  return sqliteLoads() || rebuildSqlite();
}

/** It is what npm gives users on these Nodes. It comes compiled, and 12 can abort the process on Node 24. */
function installWithSqlite13(install) {
  say("Installing dependencies.");
  if (!pnpm([...install, "--ignore-scripts"], { quiet: true })) return false;
  linkSqlite(13);
  return sqliteLoads();
}

/** A lockfile cannot choose by the version of Node, so it has both. */
function linkSqlite(version) {
  const folder = realpathSync(join(store, `node_modules/better-sqlite3-${version}`));
  for (const user of [root, store]) {
    const link = join(user, "node_modules/better-sqlite3");
    unlinkSync(link);
    symlinkSync(folder, link, "junction");
  }
}

/** better-sqlite3 downloads a binary if it can, so a compiler is installed only once that has failed. */
function withCompiler(args) {
  if (pnpm(args, { quiet: true })) return true;
  if (compiler.isPresent()) return false;
  installPrograms([compiler]);
  return pnpm(args, { quiet: true });
}

function sqliteLoads() {
  const probe = 'new (require("better-sqlite3"))(":memory:")';
  return outputOf(process.execPath, ["-e", probe], { cwd: store }) !== undefined;
}

function rebuildSqlite() {
  say(`Rebuilding SQLite for Node ${process.version}.`);
  return withCompiler(["--recursive", "rebuild", "better-sqlite3"]) && sqliteLoads();
}
