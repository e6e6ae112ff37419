import type { Work } from "../../model/work";

/** Stops a timer. It does nothing once the timer has fired. */
export type CancelTimer = () => void;

/** The engine's source of time and chance. A simulation supplies its own. */
export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  after(delayMs: number, callback: () => void): CancelTimer;
  /** Calls back once the event loop has turned. */
  soon(callback: () => void): void;
  /** From 0 up to 1. */
  random(): number;
}

// Node fires a longer timer at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(delayMs, callback) {
    let timer: NodeJS.Timeout;
    const wait = (leftMs: number): void => {
      timer =
        leftMs > LONGEST_TIMER_MS
          ? setTimeout(() => wait(leftMs - LONGEST_TIMER_MS), LONGEST_TIMER_MS)
          : setTimeout(callback, Math.max(leftMs, 0));
    };
    wait(delayMs);
    return () => clearTimeout(timer);
  },
  soon: (callback) => void setImmediate(callback),
  random: () => Math.random(),
};

/** How long the engine works before it lets the host's event loop turn. */
export const TIME_SLICE_MS = 15;

export function nextTurn(clock: Clock): Promise<void> {
  return new Promise((resolve) => clock.soon(resolve));
}

/** Starts at once, and pauses only if the work outlasts a time slice. What follows such work gets a fresh turn. */
export async function finishInSlices<Result>(work: Work<Result>, clock: Clock): Promise<Result> {
  for (let deadline = clock.now() + TIME_SLICE_MS, isLong = false; ; ) {
    const next = work.next();
    if (next.done && isLong) await nextTurn(clock);
    if (next.done) return next.value;
    if (clock.now() < deadline) continue;
    isLong = true;
    await nextTurn(clock);
    deadline = clock.now() + TIME_SLICE_MS;
  }
}
