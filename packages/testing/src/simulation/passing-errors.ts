import { ProcessDied } from "./virtual-process";

export const INJECTED_FAULT = "injected fault";

/** The failures that a crash, a stop or a failing store explains. */
export function isPassing(error: unknown): boolean {
  const { code, message } = error as { code?: string; message?: string };
  return error instanceof ProcessDied || code === "engine_stopped" || Boolean(message?.includes(INJECTED_FAULT));
}
