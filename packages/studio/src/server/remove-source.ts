import { readdir, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { DataFolder } from "./data-folder";

const UPLOAD_FOLDER = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Deletes an upload, or a download of the pipeline's, unless it has been changed. Any other path is left alone. */
export async function removeSource(source: string, data: DataFolder): Promise<void> {
  const path = await data.locate(source).catch(() => undefined);
  if (path === undefined) return;
  const downloads = await data.folders("output/downloads");
  const download = await downloads.readable(path).catch(() => undefined);
  if (download) await downloads.remove(download);

  const uploads = await data.folders("uploads");
  const upload = await uploads.readable(path).catch(() => undefined);
  if (!upload || !UPLOAD_FOLDER.test(basename(dirname(upload))) || !(await uploads.remove(upload))) return;
  // Its own folder goes too, unless something else has been put there.
  const own = dirname(upload);
  const inner = (await readdir(own)).map((name) => join(own, name));
  for (const each of [...inner, own]) await rmdir(each).catch(() => {});
}
