import { join } from "node:path";
import { DATABASE_NAME, dataFolderOf, KEY_NAME } from "./data-folder";
import type { PackSetup } from "./pack-setup";
import { codeCacheFolder } from "./usual-folders";
import { CONFIG_NAMES } from "./workplace";

/** The command's own files, which no task may touch even where a root holds them, as the home folder does. */
export function privateFilesOf({ workplace, dataFolder, stateFiles = [] }: PackSetup): string[] {
  // The usual ones hold a user's secrets even while this command is pointed at others.
  const dataFolders = [dataFolder, dataFolderOf({})];
  const files = [
    ...stateFiles,
    ...dataFolders.flatMap((folder) => [join(folder, DATABASE_NAME), join(folder, KEY_NAME)]),
    // The next command would run any of these as code.
    ...CONFIG_NAMES.map((name) => join(workplace.folder, name)),
    ...(workplace.config === null ? [] : [workplace.config]),
    codeCacheFolder(),
  ];
  return [...new Set(files)];
}
