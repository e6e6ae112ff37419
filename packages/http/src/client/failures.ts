import { FredicaError } from "@fredica/core/model";

const PASSING_STATUSES = [408, 429, 502, 503, 504];

/** Thrown within the client, for a failure that another try may get past. */
export class Setback {
  constructor(
    readonly error: FredicaError<string>,
    readonly retryAfterMs = 0,
  ) {}
}

/** What to throw for an error's status and body. */
export function failureOf(status: number, text: string, url: string, retryAfterMs = 0): FredicaError<string> | Setback {
  const said = parse(text) as { error?: unknown; message?: unknown; details?: Record<string, unknown> } | undefined;
  const error =
    typeof said?.error === "string" && typeof said.message === "string"
      ? new FredicaError<string>(said.error, said.message, said.details)
      : foreignAnswer(status, text, url);
  return PASSING_STATUSES.includes(status) ? new Setback(error, retryAfterMs) : error;
}

/** The statuses with which a host's own middleware commonly stands in for the handler. */
const FOREIGN_CODES: Record<number, string> = { 401: "unauthenticated", 403: "forbidden", 413: "body_too_large" };

export function foreignAnswer(status: number, text: string, url: string): FredicaError<string> {
  const message = `${url} gave ${status}, from something other than Fredica's handler. Check baseUrl, and what stands in front of the handler.`;
  return new FredicaError<string>(FOREIGN_CODES[status] ?? "unexpected_answer", message, {
    status,
    body: text.slice(0, 500),
  });
}

export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
