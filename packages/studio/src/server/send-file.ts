import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import parseRange from "range-parser";

const UNSATISFIABLE = -1;

/** Streams a file, or the one range of it that was asked for. */
export async function sendFile(request: Request, file: string, type: string, caching = "no-cache"): Promise<Response> {
  const { size, mtimeMs } = await stat(file);
  const etag = `"${size}-${mtimeMs}"`;
  const headers = new Headers({ etag, "accept-ranges": "bytes", "cache-control": `private, ${caching}` });
  if (request.headers.get("if-none-match") === etag) return new Response(null, { status: 304, headers });

  const asked = (request.headers.get("if-range") ?? etag) === etag && request.headers.get("range");
  const ranges = asked ? parseRange(size, asked, { combine: true }) : undefined;
  if (ranges === UNSATISFIABLE) {
    headers.set("content-range", `bytes */${size}`);
    return new Response(null, { status: 416, headers });
  }
  const range = Array.isArray(ranges) && ranges.type === "bytes" && ranges.length === 1 ? ranges[0] : undefined;
  const { start, end } = range ?? { start: 0, end: size - 1 };
  if (range) headers.set("content-range", `bytes ${start}-${end}/${size}`);
  headers.set("content-type", type);
  headers.set("content-length", String(end - start + 1));
  const hasBody = request.method !== "HEAD" && size > 0;
  const body = hasBody ? (Readable.toWeb(createReadStream(file, { start, end })) as ReadableStream) : null;
  return new Response(body, { status: range ? 206 : 200, headers });
}
