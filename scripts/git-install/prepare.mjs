// For `npm install git+…`: builds the packages, and installs them into this folder, which is all that npm then packs.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { packPackages } from "../pack-packages.mjs";
import { buildPackages } from "../setup/build-packages.mjs";
import { attempt, giveUp, pnpm } from "../setup/commands.mjs";
import { root } from "../setup/workspace.mjs";

// npm hands --global on to the install that it runs in its temporary clone, which links that clone and then deletes it.
const { npm_config_global, npm_config_install_links, _PACOTE_NO_PREPARE_: gitUrl } = process.env;
if (gitUrl && npm_config_global === "true" && npm_config_install_links !== "true") {
  giveUp("A global install from git needs one more option: npm install --global --install-links <git URL>");
}

// This script also runs after every install in a clone, where there is nothing to do.
const startedIn = join(realpathSync(process.env.INIT_CWD ?? root), sep);
const isForAnotherProject = process.env.npm_config_user_agent?.startsWith("npm/") && !startedIn.startsWith(root);

if (isForAnotherProject) {
  const install = ["install", "--frozen-lockfile", "--prod=false", "--ignore-scripts"];
  if (!pnpm([...install, "--config.confirmModulesPurge=false"], { quiet: true })) {
    giveUp("The build tools could not be installed. The cause is above.");
  }
  buildPackages({ withTypes: false });
  const folder = mkdtempSync(join(tmpdir(), "fredica-tarballs-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  installBesideCommand(packPackages(folder, "@fredica/cli"));
}

function installBesideCommand(tarballs) {
  // The options of the install that started this script are in the environment, and these overrule them.
  const options = ["--prefix=.", "--global=false", "--no-save", "--no-package-lock", "--include=peer"];
  const npm = [process.env.npm_execpath, "install", "--ignore-scripts", ...options];
  const cwd = join(root, "scripts/git-install");
  if (!attempt(process.execPath, [...npm, ...tarballs], { cwd, quiet: true })) {
    giveUp("The packages could not be installed. The cause is above.");
  }
  // It is native code, so it is the root's one dependency, which npm builds and rebuilds for the user's Node.
  rmSync(join(cwd, "node_modules/better-sqlite3"), { recursive: true });
}
