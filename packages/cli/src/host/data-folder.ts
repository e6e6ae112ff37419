import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { FredicaError } from "@fredica/core";
import { usualDataFolder } from "./usual-folders";

export const DATABASE_NAME = "fredica.db";
export const KEY_NAME = "encryption.key";

export function dataFolderOf(env: NodeJS.ProcessEnv): string {
  return resolve(env.FREDICA_DATA_DIR || usualDataFolder());
}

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
