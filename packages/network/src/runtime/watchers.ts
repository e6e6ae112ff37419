import { networksStopped } from "./errors";

/** Wakes the calls that wait for a run to change. */
export class Watchers {
  private readonly byRun = new Map<string, Set<() => void>>();
  private stopped: { reason: unknown } | undefined = undefined;

  runIds(): Iterable<string> {
    return this.byRun.keys();
  }

  notify(runId: string): void {
    for (const wake of this.byRun.get(runId) ?? []) wake();
  }

  stop(reason: unknown = networksStopped()): void {
    this.stopped ??= { reason };
    for (const runId of this.runIds()) this.notify(runId);
  }

  /** Yields at once, and again whenever the run may have changed since the last time. */
  async *changesOf(runId: string, signal?: AbortSignal): AsyncGenerator<void, never, undefined> {
    let hasNews = true;
    let resume = (): void => {};
    const wake = (): void => {
      hasNews = true;
      resume();
    };
    const wakers = this.byRun.get(runId) ?? new Set();
    this.byRun.set(runId, wakers.add(wake));
    signal?.addEventListener("abort", wake);
    try {
      for (;;) {
        await new Promise<void>((resolve) => {
          resume = resolve;
          if (hasNews) resolve();
        });
        signal?.throwIfAborted();
        if (this.stopped) throw this.stopped.reason;
        hasNews = false;
        yield;
      }
    } finally {
      signal?.removeEventListener("abort", wake);
      if (wakers.delete(wake) && wakers.size === 0) this.byRun.delete(runId);
    }
  }
}
