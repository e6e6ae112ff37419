/** Answers differ by who asks, and hold users' text, which a browser must never take for a page. */
export const PRIVATE_HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" } as const;

export function jsonResponse(value: unknown, status = 200, headers?: Record<string, string>): Response {
  return new Response(JSON.stringify(value), {
    status,
    headers: { "content-type": "application/json", ...PRIVATE_HEADERS, ...headers },
  });
}

export function emptyResponse(status: 202 | 204): Response {
  return new Response(null, { status, headers: { ...PRIVATE_HEADERS } });
}
