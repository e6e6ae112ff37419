// Where the programs are that tests start. Each gives undefined if its program is not installed.
import { existsSync, readdirSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { findOnPath, outputOf } from "./commands.mjs";

/** Debian and Homebrew keep each version's server in a folder of its own, off the PATH. */
const POSTGRES_HOMES = ["/usr/lib/postgresql", "/opt/homebrew/opt", "/usr/local/opt"];

/** The folder of `postgres` and `initdb`. */
export function findPostgres() {
  const onPath = findOnPath("initdb");
  if (onPath) return dirname(realpathSync(onPath));
  return POSTGRES_HOMES.filter((home) => existsSync(home))
    .flatMap((home) => readdirSync(home).map((version) => join(home, version, "bin")))
    .filter((folder) => existsSync(join(folder, "initdb")))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))[0];
}

/** Debian puts it in a folder that only root has on the PATH. */
export const findPgbouncer = () => findOnPath("pgbouncer") ?? ["/usr/sbin/pgbouncer"].find((path) => existsSync(path));

/** The two are one program, which is the server when it is started under the name redis-server. */
export const findRedis = () => findOnPath("redis-server") ?? findOnPath("redis-check-rdb");

export function findChromium() {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].map(findOnPath);
  const onMac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  // Ubuntu's is a script that is there even if its snap is not.
  const starts = (path) => path && outputOf(path, ["--version"]) !== undefined;
  return [process.env.CHROMIUM_PATH, ...onPath, onMac].find(starts);
}
