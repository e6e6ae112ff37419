import { createHash } from "node:crypto";
import { constants } from "node:fs";
import { type FileHandle, open, rename, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { sizeOf } from "../size-of";
import type { ModelFile } from "./models";

const STALL_MS = 30_000;
/** The waits between attempts that bring nothing new. */
const RETRY_MS = [200, 1000];

export interface Watch {
  signal?: AbortSignal;
  onBytes(received: number): void;
}

/**
 * Fetches into PATH.part from where the last attempt stopped, and gives it its name once its checksum is right.
 * Two processes need no lock, as they write the same bytes at the same places.
 */
export async function downloadFile(url: string, path: string, expected: ModelFile, watch: Watch): Promise<void> {
  const draft = `${path}.part`;
  const file = await open(draft, constants.O_RDWR | constants.O_CREAT);
  let isRight: boolean;
  try {
    await fill(file, url, expected.bytes, watch);
    isRight = (await checksumOf(file, watch.signal)) === expected.sha256;
  } finally {
    await file.close();
  }
  if (!isRight) {
    await rm(draft, { force: true });
    throw new Error("its checksum is wrong, so it was deleted");
  }
  await rename(draft, path).catch(async (error) => {
    if ((await sizeOf(path)) !== expected.bytes) throw error;
  });
}

async function fill(file: FileHandle, url: string, bytes: number, watch: Watch): Promise<void> {
  let { size } = await file.stat();
  for (let failures = 0; size < bytes; ) {
    const before = size;
    watch.onBytes(before);
    const failure = await fetchFrom(before, file, url, bytes, watch).catch((error: unknown) => error);
    watch.signal?.throwIfAborted();
    ({ size } = await file.stat());
    if (size > before) failures = 0;
    else if (failures < RETRY_MS.length) await sleep(RETRY_MS[failures++], undefined, { signal: watch.signal });
    else throw failure ?? new Error("the answer ended early");
  }
}

async function fetchFrom(start: number, file: FileHandle, url: string, bytes: number, watch: Watch): Promise<void> {
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: STALL_MS, bodyTimeout: STALL_MS });
  try {
    const headers = start > 0 ? { range: `bytes=${start}-` } : undefined;
    const response = await fetch(url, { headers, dispatcher, signal: watch.signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    // Such as the sign-in page of a hotel's network, which must not spoil what has come so far.
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the answer is a web page");
    let position = response.status === 206 ? start : 0;
    for await (const chunk of response.body ?? []) {
      if (position + chunk.length > bytes) throw new Error("it is larger than it should be");
      for (let written = 0; written < chunk.length; ) {
        written += (await file.write(chunk, written, chunk.length - written, position + written)).bytesWritten;
      }
      position += chunk.length;
      watch.onBytes(position);
    }
  } finally {
    await dispatcher.destroy();
  }
}

async function checksumOf(file: FileHandle, signal?: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of file.createReadStream({ start: 0, autoClose: false, highWaterMark: 2 ** 20 })) {
    signal?.throwIfAborted();
    hash.update(chunk);
  }
  return hash.digest("hex");
}
