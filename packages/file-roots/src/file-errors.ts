import { TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";

/** Quotes a path so that a message stays on one line, whatever the name holds. */
export function quote(path: string): string {
  return `"${path.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))}"`;
}

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Gives a `node:fs` error about `path` a code and a message for users. Any other error comes back as it is. */
export function explainFileError(error: unknown, path: string): unknown {
  switch (systemCode(error)) {
    case "ENOSPC":
    case "EDQUOT":
      return new TaskError("disk_full", `The disk is full, so ${quote(path)} could not be written.`);
    case "EACCES":
    case "EPERM":
      return permanentFailure("permission_denied", `This process has no permission to use ${quote(path)}.`);
    case "EROFS":
      return permanentFailure("permission_denied", `${quote(path)} is on a read-only disk.`);
    case "ENAMETOOLONG":
      return permanentFailure("path_invalid", `The name ${quote(path)} is too long for this disk.`);
    case "ENOTDIR":
      return permanentFailure("path_invalid", `${quote(path)} has a file where a folder should be.`);
    case "ELOOP":
      return permanentFailure("path_invalid", `${quote(path)} leads into a loop of symbolic links.`);
    default:
      return error;
  }
}
