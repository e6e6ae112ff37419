import { readFile, stat } from "node:fs/promises";
import type { FileRoots } from "@fredica/file-roots";
import { filetypemime } from "magic-bytes.js";
import * as z from "zod";
import { failure } from "../failure";

const MiB = 2 ** 20;
const MAX_IMAGE_BYTES = 20 * MiB;
const MAX_TOTAL_BYTES = 50 * MiB;

export const IMAGE_EXTENSIONS = { "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/gif": "gif" };

type ImageType = keyof typeof IMAGE_EXTENSIONS;

/** The file value that IMAGE_GENERATE gives. */
export const imageFile = z.object({
  path: z.string().describe("Its absolute path"),
  mime_type: z.string(),
  bytes: z.int().describe("Its size"),
});

export type ImageFile = z.infer<typeof imageFile>;

/** A file value, a path or a `data:` URL. */
export const imageSource = z.union([z.string().min(1), z.object({ path: z.string().min(1) })]);

/** Goes by content, so that no other kind of file inside the roots is ever sent to a service. */
export function imageTypeOf(content: Uint8Array): ImageType | undefined {
  return filetypemime(content).find((type): type is ImageType => type in IMAGE_EXTENSIONS);
}

export function requireRoots(roots: FileRoots | undefined): FileRoots {
  if (roots) return roots;
  throw failure("roots_missing", 'The host allows no files. Give llmExecutors() its `roots`, such as ["./data"].');
}

/** Gives a function that turns one request's images into `data:` URLs, which every service takes. */
export function imageLoader(roots: FileRoots | undefined): (source: z.infer<typeof imageSource>) => Promise<string> {
  let total = 0;

  function admit(name: string, bytes: number): void {
    total += bytes;
    if (bytes > MAX_IMAGE_BYTES) throw failure("limit_exceeded", `${name} is over ${MAX_IMAGE_BYTES / MiB} MiB.`);
    if (total > MAX_TOTAL_BYTES) throw failure("limit_exceeded", `The images total over ${MAX_TOTAL_BYTES / MiB} MiB.`);
  }

  function encode(name: string, content: Buffer): string {
    const type = imageTypeOf(content);
    if (!type) throw failure("image_invalid", `${name} is not a PNG, JPEG, WebP or GIF image.`);
    return `data:${type};base64,${content.toString("base64")}`;
  }

  return async (source) => {
    const path = typeof source === "string" ? source : source.path;
    if (/^[a-z]{2,}:\/\//i.test(path)) {
      // A local model server would fetch the address from inside the host's network.
      throw failure("image_invalid", "An image must be a file or a data: URL, not a link. Download it first.");
    }
    if (path.startsWith("data:")) {
      const content = Buffer.from(path.slice(path.indexOf(",") + 1), "base64");
      admit("A data: URL", content.length);
      return encode("A data: URL", content);
    }
    const file = await requireRoots(roots).readable(path);
    admit(JSON.stringify(path), (await stat(file)).size);
    return encode(JSON.stringify(path), await readFile(file));
  };
}
