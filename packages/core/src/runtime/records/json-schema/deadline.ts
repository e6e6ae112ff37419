import { type Context, createContext, Script } from "node:vm";

export class DeadlineError extends Error {}

const callWork = new Script("work()");
let context: Context | undefined;

const MOST_TRIES = 4;
/** A try may last this many times the deadline, on a machine that gives the process little of a core. */
const MOST_STRETCH = 20;

/**
 * Runs synchronous work, and stops it once it has had `ms` of processor time twice, even inside a regular expression.
 * Only the wall clock can stop it, which also runs while others have the core, so a starved try is followed by a longer one.
 */
export function withDeadline<T>(ms: number, work: () => T): T {
  context ??= createContext();
  for (let tries = 0, spentMs = 0, timeoutMs = ms; tries < MOST_TRIES && spentMs < 1.5 * ms; tries++) {
    const before = process.cpuUsage();
    context.work = work;
    try {
      return callWork.runInContext(context, { timeout: Math.ceil(timeoutMs), displayErrors: false });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    } finally {
      context.work = undefined;
    }
    const { user, system } = process.cpuUsage(before);
    const usedMs = (user + system) / 1000;
    // The count includes other threads, such as the compiler's.
    spentMs += Math.min(usedMs, ms);
    timeoutMs = ms * Math.min(Math.max(timeoutMs / usedMs, 1), MOST_STRETCH);
  }
  throw new DeadlineError(`took more than ${Math.ceil(ms)} ms`);
}
