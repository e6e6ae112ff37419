import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { FredicaError } from "@fredica/core";
import envPaths from "env-paths";

export const DATABASE_NAME = "fredica.db";
export const KEY_NAME = "encryption.key";

const usualFolders = () => envPaths("fredica", { suffix: "" });

export function dataFolderOf(env: NodeJS.ProcessEnv): string {
  return resolve(env.FREDICA_DATA_DIR || usualFolders().data);
}

export const configCacheFolder = (): string => join(usualFolders().cache, "config");

/** Makes the folder if need be. Only its owner may read a new one, as runs record their inputs and results. */
export function openDataFolder(env: NodeJS.ProcessEnv): string {
  const folder = dataFolderOf(env);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  } catch (error) {
    const message = `Cannot make the data folder (${(error as Error).message}). Set FREDICA_DATA_DIR to another.`;
    throw new FredicaError("store_unavailable", message, { path: folder });
  }
}
