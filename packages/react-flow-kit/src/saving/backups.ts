import type { Json } from "@fredica/core/model";
import { createStore, del, delMany, get, keys, set } from "idb-keyval";

/** A copy of one editor's unsaved work. */
export interface Backup<Content> {
  /** The stored version that the edits started from. Undefined for a new document. */
  from: { id: string; version: number } | undefined;
  baseline: Content;
  content: Content;
  /** Unix seconds. */
  at: number;
}

export type BackupKind = "workflow" | "network";

/** Each editor has a key of its own, so that tabs never overwrite each other. */
export type BackupKey = [recoveryKey: string, accountId: string, kind: BackupKind, editorId: string];

// Not localStorage, which is small, and which a browser writes to disk many seconds later.
const database = createStore("fredica-unsaved", "backups");

/** By `recoveryKey`, in Unix seconds. An edit from before then may still be waiting to be written. */
const forgottenAt = new Map<string, number>();

export async function writeBackup<Content>(key: BackupKey, backup: Backup<Content>): Promise<void> {
  if (backup.at > (forgottenAt.get(key[0]) ?? 0)) await set(key, backup, database);
}

/** Where that fails, the user is only asked once more. */
export async function deleteBackups(all: BackupKey[]): Promise<void> {
  try {
    await delMany(all, database);
  } catch {}
}

/** Mocks are kept beside the backups, so that they too stay with one account and go at a sign-out. */
export type MocksKey = [recoveryKey: string, accountId: string, kind: "mocks", definitionId: string];

export const readMocks = async (key: MocksKey): Promise<Json | undefined> => get(key, database);

export async function writeMocks(key: MocksKey, mocks: Json | undefined): Promise<void> {
  await (mocks === undefined ? del(key, database) : set(key, mocks, database));
}

/** Deletes all that was kept under a `recoveryKey`, as at a sign-out on a shared computer. */
export async function forgetUnsavedWork(recoveryKey: string): Promise<void> {
  forgottenAt.set(recoveryKey, Date.now() / 1000);
  const all = await keys<BackupKey>(database);
  await delMany(
    all.filter((key) => key[0] === recoveryKey),
    database,
  );
}

/**
 * An editor holds its backup's lock, and the browser frees that however the tab ends. A page that is not served over
 * HTTPS has no locks, and there every backup counts as left behind.
 */
export async function withLock(key: BackupKey, work: () => Promise<void>, signal?: AbortSignal): Promise<void> {
  return navigator.locks ? navigator.locks.request(`fredica ${JSON.stringify(key)}`, { signal }, work) : work();
}

/** Gives each backup that there is now, as soon as no editor is working on it. */
export async function findLeftBackups<Content>(
  [recoveryKey, accountId, kind, ownId]: BackupKey,
  signal: AbortSignal,
  onFound: (key: BackupKey, backup: Backup<Content>) => Promise<void>,
): Promise<void> {
  const all = await keys<BackupKey>(database);
  const others = all.filter(
    (key) => key[0] === recoveryKey && key[1] === accountId && key[2] === kind && key[3] !== ownId,
  );
  const read = async (key: BackupKey): Promise<void> => {
    const backup = await get<Backup<Content>>(key, database);
    if (backup) await onFound(key, backup);
  };
  await Promise.all(others.map((key) => withLock(key, () => read(key), signal)));
}
