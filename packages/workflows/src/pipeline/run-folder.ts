import { safeFileName } from "@fredica/executors-media";
import type { FileRoots } from "@fredica/file-roots";

/** The template for where runs make their folders. */
export const OUTPUT_DIR = '%inputs.output_dir ?? paths.output ?? "."%';

/** Beside the runs' folders, for downloads: one starts before the video's title is known. */
export const DOWNLOADS = "downloads";

/** Makes "title", or else "title (2)" and so on. No two runs ever share a folder. */
export async function makeRunFolder(roots: FileRoots, outputDir: string, title: string): Promise<string> {
  const name = safeFileName(title);
  for (let copy = name.toLowerCase() === DOWNLOADS ? 2 : 1; ; copy++) {
    const folder = await roots.makeFolder(outputDir, copy === 1 ? name : `${name} (${copy})`);
    if (folder) return folder;
  }
}
