export type ErrorCode =
  | "already_resumed"
  | "definition_exists"
  | "definition_not_a_fork"
  | "definition_not_forkable"
  | "definition_not_found"
  | "definition_read_only"
  | "engine_not_started"
  | "engine_stopped"
  | "execute_required"
  | "fork_locked"
  | "fork_upgrade_conflict"
  | "idempotency_conflict"
  | "invalid_definition"
  | "invalid_import"
  | "invalid_inputs"
  | "invalid_options"
  | "invalid_request"
  | "invalid_schedule"
  | "invalid_signal"
  | "limit_exceeded"
  | "material_not_found"
  | "material_unavailable"
  | "node_not_found"
  | "not_approved"
  | "resume_conflict"
  | "run_not_ended"
  | "run_not_found"
  | "schedule_exists"
  | "schedule_not_found"
  | "secret_key_missing"
  | "secret_key_wrong"
  | "secret_not_found"
  | "signal_conflict"
  | "start_context_missing"
  | "store_incompatible"
  | "store_unavailable"
  | "version_conflict";

// A program can load this package twice (as ESM and as CJS), so instances are known by a mark, not by their class.
const FREDICA_ERROR = Symbol.for("fredica.FredicaError");
const TASK_ERROR = Symbol.for("fredica.TaskError");

function isMarked(value: unknown, mark: symbol): boolean {
  return typeof value === "object" && value !== null && mark in value;
}

/**
 * A call to the engine failed. `code` is stable; the message names the cause and the fix. A package that builds on the
 * engine gives its own codes as `Code`.
 */
export class FredicaError<Code extends string = ErrorCode> extends Error {
  override readonly name = "FredicaError";

  constructor(
    readonly code: NoInfer<Code>,
    message: string,
    readonly details: Record<string, unknown> = {},
    options?: ErrorOptions,
  ) {
    super(message, options);
    Object.defineProperty(this, FREDICA_ERROR, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): value is FredicaError<ErrorCode | (string & {})> {
    return isMarked(value, FREDICA_ERROR);
  }
}

export interface TaskErrorOptions extends ErrorOptions {
  /** Whether the node's `max_retries` apply. Default true. */
  retryable?: boolean;
  /** The least time before the next attempt, as a server's `Retry-After` gives it. */
  retryAfterMs?: number;
}

/** Thrown by an executor to fail its node with a code of its own. */
export class TaskError extends Error {
  override readonly name: string = "TaskError";
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(
    readonly code: string,
    message: string,
    options: TaskErrorOptions = {},
  ) {
    super(message, options);
    this.retryable = options.retryable ?? true;
    this.retryAfterMs = options.retryAfterMs;
    Object.defineProperty(this, TASK_ERROR, { value: true });
  }

  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a plugin's subclass must match only its own instances
    return this === TaskError ? isMarked(value, TASK_ERROR) : Function.prototype[Symbol.hasInstance].call(this, value);
  }
}

/** A node's failure that another attempt would only repeat. */
export function permanentFailure(code: string, message: string): TaskError {
  return new TaskError(code, message, { retryable: false });
}

/** The text of anything that can be thrown. */
export function messageOf(thrown: unknown, depth = 0): string {
  try {
    if (typeof thrown !== "object" || thrown === null) return String(thrown);
    const { message, cause, errors } = thrown as Partial<AggregateError>;
    if (typeof message !== "string") return JSON.stringify(thrown);
    // `fetch` says only "fetch failed" and keeps the reason in `cause`, and an AggregateError may say nothing at all.
    const inner: Partial<Error> | undefined = thrown instanceof TaskError ? undefined : (cause ?? errors?.[0]);
    const reason = typeof inner?.message === "string" && depth < 3 ? messageOf(inner, depth + 1) : "";
    if (message === "") return reason || String(thrown);
    return message.includes(reason) ? message : `${message}: ${reason}`;
  } catch {
    return "A value that cannot be shown was thrown.";
  }
}
