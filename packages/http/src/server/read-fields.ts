import { FredicaError } from "@fredica/core";
import { isObject } from "@fredica/core/internal";
import * as z from "zod";
import type { Fields } from "./endpoint";

/** As much as a caller can have the server read and parse before it is known who they are. */
const SMALL_BODY_BYTES = 64 * 1024;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A query's values, typed as `schema` expects. What does not fit stays text, for the method to refuse. */
export function readQuery(url: string, schema: z.ZodObject): Fields {
  const start = url.indexOf("?");
  const fields = new Map<string, unknown>();
  for (const [name, text] of new URLSearchParams(start < 0 ? "" : url.slice(start))) {
    // Otherwise a proxy or a host could judge one value, and the engine use the other.
    if (fields.has(name)) throw new FredicaError("invalid_request", `The query has ${JSON.stringify(name)} twice.`);
    // A form sends a filter that is not set, and a loop its first cursor, as an empty value.
    fields.set(name, text === "" ? undefined : typed(text, schema.shape[name]));
  }
  return Object.fromEntries(fields);
}

export function typed(text: string, schema: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    return typed(text, schema.unwrap());
  }
  if (schema instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (schema instanceof z.ZodBoolean && (text === "true" || text === "false")) return text === "true";
  return text;
}

/** `beforeLarge` is called once a body is known to be large, and throws to leave the rest unread. */
export async function readBody(request: Request, maxBytes: number, beforeLarge: () => Promise<void>): Promise<Fields> {
  // A page on another site cannot send this type without a preflight, so it cannot spend a visitor's cookie.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new FredicaError<string>(
      "unsupported_media_type",
      'Send a JSON body, with "Content-Type: application/json".',
    );
  }
  const bytes = await readBytes(request, maxBytes, beforeLarge);
  let body: unknown;
  try {
    body = bytes.byteLength === 0 ? {} : JSON.parse(utf8.decode(bytes));
  } catch (error) {
    // The parser quotes the text around a mistake, which may be a secret.
    const place = / at position \d+/.exec((error as Error).message)?.[0] ?? "";
    throw new FredicaError<string>(
      "invalid_json",
      `The body is not ${error instanceof SyntaxError ? `valid JSON${place}` : "UTF-8"}.`,
    );
  }
  if (isObject(body)) return body;
  throw new FredicaError("invalid_request", "The body must be a JSON object.");
}

async function readBytes(
  request: Request,
  maxBytes: number,
  beforeLarge: () => Promise<void>,
): Promise<ArrayBuffer | Uint8Array> {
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
    return bytes;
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
