import { FredicaError } from "@fredica/core";
import type { RouteGroup } from "./route-group";

export interface Failure {
  readonly status: number;
  readonly body: { error: string; message: string; details: Record<string, unknown> };
}

const STATUSES: Readonly<Record<string, number>> = {
  unauthenticated: 401,
  forbidden: 403,
  definition_read_only: 403,
  fork_locked: 403,
  method_not_allowed: 405,
  already_resumed: 409,
  not_approved: 409,
  resume_conflict: 409,
  run_not_ended: 409,
  body_too_large: 413,
  limit_exceeded: 413,
  unsupported_media_type: 415,
  invalid_options: 500,
  secret_key_missing: 500,
  secret_key_wrong: 500,
  engine_not_started: 503,
  engine_stopped: 503,
  material_unavailable: 503,
  queue_unavailable: 503,
  server_busy: 503,
  store_incompatible: 503,
  store_unavailable: 503,
};

/** The engine's messages and details for these quote a driver or the host's code, and so addresses, paths and queries. */
const PUBLIC_MESSAGES: Readonly<Record<string, string>> = {
  material_unavailable: "The material could not be looked up. Try again later.",
  queue_unavailable: "The queue is unavailable. Try again later.",
  store_incompatible: "The store cannot be used by this release.",
  store_unavailable: "The store is unavailable. Try again with the same request_id.",
};

const INTERNAL: Failure = {
  status: 500,
  body: { error: "internal_error", message: "The server failed. The cause is in its log.", details: {} },
};

/** Gives the function that turns anything thrown into an answer. What the caller may not see goes to `report`. */
export function failureReader(
  groups: readonly RouteGroup[],
): (thrown: unknown, report: (thrown: unknown) => void) => Failure {
  const statuses = new Map([STATUSES, ...groups.map((group) => group.statuses ?? {})].flatMap(Object.entries));
  return (thrown, report) => {
    if (!(thrown instanceof FredicaError)) {
      report(thrown);
      return INTERNAL;
    }
    const { code, message, details } = thrown as FredicaError<string>;
    const publicMessage = PUBLIC_MESSAGES[code];
    const status =
      statuses.get(code) ?? (/_not_found$/.test(code) ? 404 : /_(conflict|exists)$/.test(code) ? 409 : 400);
    if (publicMessage || status === 500) report(thrown);
    return { status, body: { error: code, message: publicMessage ?? message, details: publicMessage ? {} : details } };
  };
}
