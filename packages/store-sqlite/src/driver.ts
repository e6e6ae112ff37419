import Database from "better-sqlite3";

/**
 * Version 13 of the driver needs no install script, and 12 is for Node 20. npm picks by the Node that installs, so other
 * package managers, and a lockfile from another machine, can bring the wrong one.
 */
export function openDatabase(path: string, options: Database.Options = {}): Database.Database {
  // `explain` came with 13. On an older Node it would end the process with a segmentation fault.
  if ("explain" in Database.prototype && Number.parseInt(process.versions.node, 10) < 22) {
    throw new Error(
      `better-sqlite3 13 needs Node 22, and this is ${process.versions.node}. Use a newer Node, or override the package with better-sqlite3@12`,
    );
  }
  try {
    return new Database(path, { timeout: 0, ...options });
  } catch (cause) {
    if (!/Could not locate the bindings file|NODE_MODULE_VERSION/.test((cause as Error).message)) throw cause;
    const fix = "On Node 22 or later, run `npm update better-sqlite3`, and on Node 20 `npm rebuild better-sqlite3`";
    throw new Error(`better-sqlite3 has not been built for this Node. ${fix}`, { cause });
  }
}
