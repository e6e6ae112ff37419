import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);

/**
 * Spares the project's installs a minute of compiling where GitHub's prebuilt binaries are out of reach: the
 * workspace's own binary is offered to better-sqlite3's install script, which takes it for the same version and Node.
 */
export async function offerPrebuiltSqlite(project) {
  const { version } = require("better-sqlite3/package.json");
  // Later versions come compiled.
  if (!version.startsWith("12.")) return;
  const source = dirname(require.resolve("better-sqlite3/package.json"));
  const prebuilds = join(project.folder, "prebuilds");
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  mkdirSync(prebuilds);
  await project.run("tar", "-czf", join(prebuilds, name), "-C", source, "build/Release/better_sqlite3.node");
  project.env.npm_config_better_sqlite3_local_prebuilds = prebuilds;
}
