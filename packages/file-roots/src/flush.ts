import type { BigIntStats } from "node:fs";
import { open } from "node:fs/promises";

/** Without this, a power cut could leave a completed task with an empty file. */
export async function flushFile(file: string): Promise<BigIntStats> {
  const handle = await open(file, "r+");
  try {
    await handle.sync();
    return await handle.stat({ bigint: true });
  } finally {
    await handle.close();
  }
}

/** And without this, with no file, as a rename is part of the folder. Windows and some network disks cannot do it. */
export async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
