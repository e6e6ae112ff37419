import { existsSync } from "node:fs";
import { join } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { Refusal } from "./refusal";
import { sendFile } from "./send-file";

const APP_FILE = /^\/(assets\/[\w-]+\.\w+|icon\.svg|notices\.txt)$/;

/** One of the app's files. Any other path is one of its pages, which the browser draws. */
export function sendAppFile(request: Request, appFolder: string): Promise<Response> {
  const { pathname } = new URL(request.url);
  const file = join(appFolder, APP_FILE.test(pathname) ? pathname : "index.html");
  if (!existsSync(file)) throw new Refusal(404, "file_not_found", `The studio's build has no file for ${pathname}.`);
  const caching =
    APP_FILE.test(pathname) && pathname.startsWith("/assets/") ? "max-age=31536000, immutable" : undefined;
  return sendFile(request, file, getMimeType(file) ?? "application/octet-stream", caching);
}
