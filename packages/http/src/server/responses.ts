import { FredicaError } from "@fredica/core";

/** Answers differ by who asks, and hold users' text, which a browser must never take for a page. */
export const PRIVATE_HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" } as const;

export function jsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(textOf(value), {
    status,
    headers: { "content-type": "application/json", ...PRIVATE_HEADERS, ...headers },
  });
}

export function emptyResponse(status: 202 | 204 | 503): Response {
  return new Response(null, { status, headers: { ...PRIVATE_HEADERS } });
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
