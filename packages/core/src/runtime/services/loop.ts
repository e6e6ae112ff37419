import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type { Scope } from "effect/Scope";
import type { CancelTimer, Clock } from "../ports/clock";
import { awaited } from "../ports/effects";

export interface LoopOptions {
  readonly clock: Clock;
  report(error: unknown): void;
  /** After a failure, the job is tried again in this time. */
  readonly retryMs: number;
  /** The least time between two rounds. */
  readonly gapMs?: number;
  /** Called once a round is over and the loop is idle again. */
  afterwards?(): void;
}

/** Does a job when woken: once for any number of wakes, never twice at once, and again after a failure. */
export class Loop {
  private readonly wanted = Latch.makeUnsafe();
  private alarm: { readonly dueMs: number; readonly cancel: CancelTimer } | undefined = undefined;
  private isBusy = false;
  private isRunning = false;

  constructor(
    private readonly job: () => Promise<void>,
    private readonly options: LoopOptions,
  ) {}

  /** A job that is under way at a stop goes on, and can see by this that it should begin no more. */
  get isStopped(): boolean {
    return !this.isRunning;
  }

  get isIdle(): boolean {
    return !this.isBusy && !this.wanted.isOpen();
  }

  readonly wake = (): void => void this.wanted.openUnsafe();

  /** Of several times, in Unix milliseconds, only the earliest is kept. The job asks for the next. */
  readonly wakeAt = (dueMs: number): void => {
    if (!this.isRunning || (this.alarm && this.alarm.dueMs <= dueMs)) return;
    const { clock } = this.options;
    this.alarm?.cancel();
    const cancel = clock.after(dueMs - clock.now(), () => {
      this.alarm = undefined;
      this.wake();
    });
    this.alarm = { dueMs, cancel };
  };

  /** Runs until the scope closes. */
  start(): Effect.Effect<void, never, Scope> {
    const { report, retryMs, gapMs, afterwards } = this.options;
    const round = Effect.gen({ self: this }, function* () {
      yield* this.wanted.await;
      // Whoever woke it may be inside a transaction, and more wakes may follow in this turn of the event loop.
      yield* Effect.yieldNow;
      this.wanted.closeUnsafe();
      this.isBusy = true;
      yield* Effect.catch(awaited(this.job), (error) => {
        report(error);
        this.wake();
        return Effect.sleep(retryMs);
      });
      this.isBusy = false;
      afterwards?.();
      if (gapMs) yield* Effect.sleep(gapMs);
    });
    const stop = Effect.sync(() => {
      this.isRunning = false;
      this.alarm?.cancel();
    });
    return Effect.gen({ self: this }, function* () {
      this.isRunning = true;
      yield* Effect.forkScoped(Effect.forever(round, { disableYield: true }), { startImmediately: true });
      yield* Effect.addFinalizer(() => stop);
    });
  }
}
