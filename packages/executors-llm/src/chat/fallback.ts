import { type TaskContext, TaskError } from "@fredica/core";
import type { LlmErrorCode } from "../failure";
import type { ChatPayload } from "./payload";

/** The model's own mistakes. A service that is down or a key that is wrong must still fail the task. */
const BAD_ANSWERS: readonly string[] = [
  "llm_truncated",
  "llm_refused",
  "llm_filtered",
  "llm_empty",
  "llm_invalid_answer",
] satisfies LlmErrorCode[];

/** Gives the payload's fallback in place of a bad answer, once its attempts are used. */
export function fallBack(error: unknown, { fallback }: ChatPayload, task: TaskContext): unknown {
  if (!fallback || !(error instanceof TaskError) || !BAD_ANSWERS.includes(error.code)) throw error;
  if (task.attempt < (fallback.after_attempts ?? 1))
    throw new TaskError(error.code, error.message, { retryable: true });
  task.log(`The answer was not used. ${error.message}`);
  return fallback.result;
}
