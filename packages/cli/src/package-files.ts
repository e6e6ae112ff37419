import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** A file that ships with the command, wherever the build has put this code. */
export function inPackage(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("@fredica/cli/package.json")), path);
}
