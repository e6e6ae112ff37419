import { once } from "node:events";
import { type Effects, type Executor, type Json, type JsonObject, type TaskContext, TaskError } from "@fredica/core";

/** The task types of generated workflows: one for each kind of `effects`. */
export const EFFECTS: Readonly<Record<string, Effects>> = { PURE: "none", REPEATABLE: "repeatable", ONCE: "once" };

/** The `resources` option for generated workflows. They also ask for names that it lacks. */
export const CAPACITIES: Readonly<Record<string, number>> = { gpu: 2, disk: 1 };

/** The `signal_schema` of the approvals that have one. */
export const ANSWER_SCHEMA = {
  type: "object",
  properties: { value: { type: "integer" }, absent: {} },
  required: ["value"],
  examples: [{ value: 5 }],
};

const FAILURE_CODES = { throw: "task_failed", busy: "busy", fatal: "fatal", hang: "task_timeout" } as const;

/** How a generated task fails. It is the `script` field of the task's payload. */
export type Script = {
  /** It fails until this many retries are on record. */
  readonly failures: number;
  readonly manner: keyof typeof FAILURE_CODES;
  /** "some" fails for half of all payloads, so that the items of a `for_each` differ. */
  readonly payloads: "all" | "some";
  /** "first" lets a resumed or later run succeed. */
  readonly runs: "all" | "first";
};

/** What a script's outcome depends on, besides its payload. An interruption changes none of it. */
export interface Circumstances {
  readonly retries: number;
  readonly isFirstRun: boolean;
}

/** It changes with any value that reaches a task, so a wrong value shows in every result downstream. */
function checksum(path: string, payload: JsonObject): number {
  const text = path + JSON.stringify(Object.entries(payload).sort(([a], [b]) => (a < b ? -1 : 1)));
  let sum = 0;
  for (let position = 0; position < text.length; position++) sum = (sum * 31 + text.charCodeAt(position)) % 9973;
  return sum;
}

function resultOf(path: string, payload: JsonObject, attempt: number): JsonObject {
  const value = checksum(path, payload);
  return { value, list: [value, value + 1, value + 2].slice(0, value % 4), attempt };
}

function failureOf(path: string, payload: JsonObject, now: Circumstances): Script["manner"] | undefined {
  const script = payload.script as Script | undefined;
  if (!script || (script.runs === "first" && !now.isFirstRun)) return undefined;
  if (script.payloads === "some" && checksum(path, payload) % 2 === 0) return undefined;
  return script.manner === "fatal" || now.retries < script.failures ? script.manner : undefined;
}

/** How a scripted task ends if it may retry `retries` times, and `attempt` is its last. */
export function scriptedOutcome(
  path: string,
  payload: JsonObject,
  last: Circumstances & { attempt: number },
): { result: Json } | { code: string } {
  const manner = failureOf(path, payload, last);
  return manner ? { code: FAILURE_CODES[manner] } : { result: resultOf(path, payload, last.attempt) };
}

/** What the `dryRun` of a "repeatable" task gives. A "once" task has none. */
export function rehearsalOf(path: string, payload: JsonObject): JsonObject {
  return resultOf(`rehearsed ${path}`, payload, 0);
}

/**
 * Is told of each call, and takes as long over it as it likes. The payload's `resources` are those that the task holds,
 * and its `sends` asks for a `task.once`.
 */
export type Stage = (task: TaskContext, payload: JsonObject) => Promise<Circumstances>;

const bareStage: Stage = async ({ attempt }) => ({ retries: attempt - 1, isFirstRun: true });

/** The executors that generated workflows need. */
export function scriptedExecutors(stage: Stage = bareStage): Executor[] {
  return Object.entries(EFFECTS).map(([type, effects]) => ({
    type,
    effects,
    ...(effects === "repeatable" && {
      dryRun: (payload: JsonObject, task: TaskContext) => rehearsalOf(task.nodeId, payload),
    }),
    async run(payload: JsonObject, task: TaskContext): Promise<Json> {
      const manner = failureOf(task.nodeId, payload, await stage(task, payload));
      if (!manner) return resultOf(task.nodeId, payload, task.attempt);
      if (manner === "hang" && !task.signal.aborted) await once(task.signal, "abort");
      const message = `Scripted failure of attempt ${task.attempt}`;
      if (manner === "busy") throw new TaskError(manner, message, { retryAfterMs: 20 });
      throw manner === "fatal" ? new TaskError(manner, message, { retryable: false }) : new Error(message);
    },
  }));
}
