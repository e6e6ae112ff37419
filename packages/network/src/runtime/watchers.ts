import { EventEmitter } from "eventemitter3";
import { networksStopped } from "./errors";

/** Wakes the calls that wait for a run to change. */
export class Watchers {
  private readonly byRun = new EventEmitter<string>();
  private stopped: { reason: unknown } | undefined = undefined;

  runIds(): Iterable<string> {
    return this.byRun.eventNames();
  }

  notify(runId: string): void {
    this.byRun.emit(runId);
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
    this.byRun.on(runId, wake);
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
      this.byRun.off(runId, wake);
    }
  }
}
