import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { parse } from "node:path";

const COPY_PREFIX = "file:";

/**
 * The id of the copy that `fredica run` keeps of a file. It is not the file's own id, so that trying out an edit never
 * changes what a schedule runs, and two projects can use the same ids.
 */
export function copyIdOf(path: string): string {
  return `${COPY_PREFIX}${parse(path).name.replace(/\p{C}/gu, "").slice(0, 40)}-${hash("sha256", path).slice(0, 10)}`;
}

export const isCopyId = (id: string): boolean => id.startsWith(COPY_PREFIX);

/** The id that a file's runs have, or else the text itself. */
export function idOfFileOrSaved(workflow: string): string {
  try {
    return /[./\\]/.test(workflow) ? copyIdOf(realpathSync(workflow)) : workflow;
  } catch {
    return workflow;
  }
}
