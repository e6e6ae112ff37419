import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { FileRoots } from "@fredica/file-roots";
import sanitize from "sanitize-filename";
import { mediaTypeOf } from "./media-types";
import { Refusal } from "./refusal";

/** Even in four-byte characters, this many fit the 255 bytes that a file's name may have. */
const LONGEST_NAME = 60;

/** Streams a request's body to a folder of its own in the first root. One that breaks off leaves no file. */
export async function saveUpload(request: Request, name: string, roots: FileRoots, limit: number): Promise<string> {
  mediaTypeOf(name);
  const tooLarge = new Refusal(413, "upload_too_large", `An upload may have up to ${limit} bytes, and this has more.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge;

  async function* chunks(): AsyncGenerator<Uint8Array> {
    let size = 0;
    try {
      for await (const chunk of (request.body ?? []) as AsyncIterable<Uint8Array>) {
        size += chunk.length;
        if (size > limit) break;
        yield chunk;
      }
    } catch {
      throw new Refusal(400, "upload_incomplete", "The upload broke off. Send it again.");
    }
    if (size > limit) throw tooLarge;
    if (size === 0) throw new Refusal(400, "upload_empty", "The file is empty.");
  }

  // The pipeline takes the video's title from the file's name.
  const extension = name.slice(name.lastIndexOf("."));
  const stem = sanitize([...name.slice(0, -extension.length)].slice(0, LONGEST_NAME).join("")).replace(/^\.+/, "");
  return roots.withScratch(".", async (scratch) => {
    const draft = join(scratch, "upload");
    await pipeline(chunks, createWriteStream(draft));
    return roots.publish(draft, join(randomUUID(), `${stem || "video"}${extension}`));
  });
}
