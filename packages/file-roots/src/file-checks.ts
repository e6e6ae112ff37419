import { type BigIntStats, constants } from "node:fs";
import { access, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { permanentFailure } from "@fredica/core/internal";
import { quote, systemCode } from "./file-errors";
import { RECEIPTS_FOLDER, receiptPath } from "./receipts";
import { SCRATCH_PREFIX } from "./scratch-folders";

export interface WriteOptions {
  /** Also replace a file that no task wrote, or that was edited since. Default false. */
  overwrite?: boolean;
  /** The files that the task reads. They are never replaced, under any name. */
  inputs?: readonly string[];
  /** Once it has aborted, nothing is put in place. */
  signal?: AbortSignal;
}

export function look(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch((error) => {
    if (systemCode(error) !== "ENOENT") throw error;
    return undefined;
  });
}

export function isReserved(name: string): boolean {
  const folded = name.toLowerCase();
  return folded === RECEIPTS_FOLDER || folded.startsWith(SCRATCH_PREFIX);
}

export function requireFile(path: string, found: BigIntStats): void {
  if (found.isFile()) return;
  throw permanentFailure(
    "not_a_file",
    `${quote(path)} is a ${found.isDirectory() ? "folder" : "device or pipe"}, not a file.`,
  );
}

/** A folder that is not there yet will be made in the nearest one that is. */
export function checkWritableFolder(folder: string): Promise<void> {
  return access(folder, constants.W_OK).catch((error) => {
    if (systemCode(error) !== "ENOENT" || dirname(folder) === folder) throw error;
    return checkWritableFolder(dirname(folder));
  });
}

export async function checkReplaceable(file: string, options: WriteOptions): Promise<void> {
  const found = await look(file);
  if (!found) return;
  requireFile(file, found);
  for (const input of await Promise.all((options.inputs ?? []).map(look))) {
    if (input?.ino === found.ino && input.dev === found.dev) {
      throw permanentFailure("output_is_input", `${quote(file)} is this task's own input. Choose another output path.`);
    }
  }
  const receipt = receiptPath(file, found);
  if (options.overwrite || (await look(receipt))) return;
  // Another task may have replaced the file, and dropped this receipt, between the two looks.
  const now = await look(file);
  if (!now || receiptPath(file, now) !== receipt) return checkReplaceable(file, options);
  throw permanentFailure(
    "output_exists",
    `${quote(file)} already exists, and was made or changed by someone else. Choose another path, or set "overwrite": true.`,
  );
}
