import { FredicaError } from "@fredica/core";
import * as z from "zod";
import type { Fields } from "./endpoint";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A query's values, typed as `schema` expects. What does not fit stays text, for the method to refuse. */
export function readQuery(url: string, schema: z.ZodObject): Fields {
  const start = url.indexOf("?");
  const fields = new Map<string, unknown>();
  for (const [name, text] of new URLSearchParams(start < 0 ? "" : url.slice(start))) {
    // Otherwise a proxy or a host could judge one value, and the engine use the other.
    if (fields.has(name)) throw new FredicaError("invalid_request", `The query has ${JSON.stringify(name)} twice.`);
    fields.set(name, typed(text, schema.shape[name]));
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

export async function readBody(request: Request, maxBytes: number): Promise<Fields> {
  // A page on another site cannot send this type without a preflight, so it cannot spend a visitor's cookie.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new FredicaError<string>(
      "unsupported_media_type",
      'Send a JSON body, with "Content-Type: application/json".',
    );
  }
  const bytes = await readBytes(request, maxBytes);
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
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Fields;
  throw new FredicaError("invalid_request", "The body must be a JSON object.");
}

async function readBytes(request: Request, maxBytes: number): Promise<ArrayBuffer | Uint8Array> {
  const refuseOver = (size: number): void => {
    if (size <= maxBytes) return;
    const message = `The body is larger than ${maxBytes} bytes. Make it smaller, or raise the handler's maxBodyBytes.`;
    throw new FredicaError<string>("body_too_large", message, { limit: "maxBodyBytes", max: maxBytes });
  };
  if (request.bodyUsed) throw new Error("The request's body was read before Fredica's handler got it. Read a clone.");
  const declared = request.headers.get("content-length");
  refuseOver(Number(declared));
  try {
    if (declared !== null && !request.headers.has("transfer-encoding")) {
      const bytes = await request.arrayBuffer();
      refuseOver(bytes.byteLength);
      return bytes;
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    // Cancelling would close the connection before the refusal is sent.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += chunk.length;
      refuseOver(size);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (cause) {
    if (cause instanceof FredicaError) throw cause;
    throw new FredicaError("invalid_request", "The body broke off. Send it again.", {}, { cause });
  }
}
