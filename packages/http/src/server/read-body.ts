import { setImmediate as nextTurn } from "node:timers/promises";
import { FredicaError } from "@fredica/core";
import { InexactNumberError, isObject, parseExactJson } from "@fredica/core/internal";
import type { Fields } from "./endpoint";

export interface BodyLimits {
  maxBodyBytes: number;
  maxBodyParts: number;
}

/** As much as a caller can have the server read and parse before it is known who they are. */
const SMALL_BODY_BYTES = 64 * 1024;

/** A name that is new costs this many times what a known one does. */
const NAME_PARTS = 10;
/** An opening bracket, or the quote that opens a name. */
const PART = /[{[]|"(?=([^"]*)"\s*:)/g;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** `beforeLarge` is called once a body is known to be large, and throws to leave the rest unread. */
export async function readBody(
  request: Request,
  limits: BodyLimits,
  beforeLarge: () => Promise<void>,
): Promise<Fields> {
  // A page on another site cannot send this type without a preflight, so it cannot spend a visitor's cookie.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new FredicaError<string>(
      "unsupported_media_type",
      'Send a JSON body, with "Content-Type: application/json".',
    );
  }
  const bytes = await readBytes(request, limits.maxBodyBytes, beforeLarge);
  if (hasMoreParts(bytes, limits.maxBodyParts)) {
    const max = limits.maxBodyParts;
    const message = `The body holds more than ${max} objects, lists and fields, where each different name counts as ${NAME_PARTS}. Make it smaller, or raise the handler's maxBodyParts.`;
    throw new FredicaError<string>("body_too_large", message, { limit: "maxBodyParts", max });
  }
  let body: unknown;
  try {
    body = bytes.byteLength === 0 ? {} : parseExactJson(utf8.decode(bytes));
  } catch (error) {
    if (error instanceof InexactNumberError) throw new FredicaError("invalid_request", `In the body, ${error.message}`);
    // The parser quotes the text around a mistake, which may be a secret.
    const place = / at position \d+/.exec((error as Error).message)?.[0] ?? "";
    throw new FredicaError<string>(
      "invalid_json",
      `The body is not ${error instanceof SyntaxError ? `valid JSON${place}` : "UTF-8"}.`,
    );
  }
  // Parsing was one long step, and what the engine does with the fields is another.
  if (bytes.byteLength > SMALL_BODY_BYTES) await nextTurn();
  if (isObject(body)) return body;
  throw new FredicaError("invalid_request", "The body must be a JSON object.");
}

/**
 * An object, a list or a field takes a hundred times as long to make as a character does, and twenty times its bytes in
 * memory. Those inside text count too, as the engine parses an imported file and a template that come as text.
 */
function hasMoreParts(bytes: Buffer, max: number): boolean {
  if (bytes.length * NAME_PARTS <= max) return false;
  const names = new Set<string>();
  let parts = 0;
  for (const [, name] of bytes.toString("latin1").matchAll(PART)) {
    parts += name === undefined || names.has(name) ? 1 : NAME_PARTS;
    if (parts > max) return true;
    if (name !== undefined) names.add(name);
  }
  return false;
}

async function readBytes(request: Request, maxBytes: number, beforeLarge: () => Promise<void>): Promise<Buffer> {
  let isLarge = false;
  const allow = async (size: number): Promise<void> => {
    if (size > maxBytes) {
      const message = `The body is larger than ${maxBytes} bytes. Make it smaller, or raise the handler's maxBodyBytes.`;
      throw new FredicaError<string>("body_too_large", message, { limit: "maxBodyBytes", max: maxBytes });
    }
    if (isLarge || size <= SMALL_BODY_BYTES) return;
    isLarge = true;
    await beforeLarge();
  };
  if (request.bodyUsed) throw new Error("The request's body was read before Fredica's handler got it. Read a clone.");
  const declared = Number.parseInt(request.headers.get("content-length") ?? "", 10);
  if (declared >= 0 && !request.headers.has("transfer-encoding")) {
    await allow(declared);
    const bytes = await request.arrayBuffer().catch(brokeOff);
    // Middleware may have inflated it.
    if (bytes.byteLength > declared) await allow(bytes.byteLength);
    return Buffer.from(bytes);
  }
  const chunks: Uint8Array[] = [];
  // It is never cancelled, as that would close the connection before a refusal is sent.
  const reader = request.body?.getReader();
  for (let size = 0; ; ) {
    const chunk: Uint8Array | undefined = (await reader?.read().catch(brokeOff))?.value;
    if (!chunk) return Buffer.concat(chunks);
    size += chunk.length;
    await allow(size);
    chunks.push(chunk);
  }
}

function brokeOff(cause: unknown): never {
  throw new FredicaError("invalid_request", "The body broke off. Send it again.", {}, { cause });
}
