import { FredicaError } from "@fredica/core";

/** Answers differ by who asks, and hold users' text, which a browser must never take for a page. */
export const PRIVATE_HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" } as const;

/** What a `Response` is made from. */
export interface Reply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string | ReadableStream<Uint8Array> | null;
}

export function responseOf(request: Request, { status, headers, body }: Reply): Response {
  return new Response(request.method === "HEAD" ? null : body, { status, headers });
}

export function jsonReply(value: unknown, status = 200, headers?: Record<string, string>): Reply {
  return {
    status,
    headers: { "content-type": "application/json", ...PRIVATE_HEADERS, ...headers },
    body: textOf(value),
  };
}

export function emptyReply(status: 202 | 204 | 503): Reply {
  return { status, headers: { ...PRIVATE_HEADERS }, body: null };
}

function textOf(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch (error) {
    // A run may hold more than the longest string.
    if (!(error instanceof RangeError)) throw error;
    const message = "The answer is too large to send. For a run, read its summary and then single nodes.";
    throw new FredicaError("limit_exceeded", message, { limit: "answer" });
  }
}
