import { join } from "node:path";
import envPaths from "env-paths";

const usualFolders = () => envPaths("fredica", { suffix: "" });

export const usualDataFolder = (): string => usualFolders().data;

/** For compiled code. The default of jiti and of Node is a temporary folder, in which other users could plant some. */
export const codeCacheFolder = (): string => join(usualFolders().cache, "code");
