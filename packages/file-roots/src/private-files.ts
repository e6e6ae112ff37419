import { stat } from "node:fs/promises";
import { sep } from "node:path";
import { folded, realPath } from "./real-path";

/** SQLite keeps part of a database in files of these endings, beside it. */
const ENDINGS = ["", "-wal", "-shm", "-journal", "-writer"];

/** Whether a real path is a database, is one of `exceptions` under any name, or is inside one. Neither need exist. */
export async function isPrivate(place: string, exceptions: readonly string[]): Promise<boolean> {
  if (await isOpenDatabase(place)) return true;
  if (exceptions.length === 0) return false;
  const asked = `${folded(place)}${sep}`;
  const identity = await identityOf(place);
  const matches = exceptions.map(async (exception) => {
    const real = folded(await realPath(exception).catch(() => exception));
    if (ENDINGS.some((ending) => asked.startsWith(`${real}${ending}${sep}`))) return true;
    // A hard link, or a second mount.
    return identity !== undefined && identity === (await identityOf(exception));
  });
  return (await Promise.all(matches)).includes(true);
}

/**
 * Whether it is a file of an SQLite database that is in use, such as the engine's own. It goes by the log beside it, since
 * to open and close the file would drop this process's locks on it.
 */
async function isOpenDatabase(place: string): Promise<boolean> {
  const log = await stat(`${place.replace(/-(wal|shm|journal|writer)$/i, "")}-wal`).catch(() => undefined);
  return log?.isFile() === true;
}

async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  // Some network disks give every file the number 0.
  return found?.ino ? `${found.dev} ${found.ino}` : undefined;
}
