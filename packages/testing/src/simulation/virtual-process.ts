import type { Clock, RunEvent } from "@fredica/core";
import type { Dice } from "./dice";
import type { Moment, Timeline } from "./timeline";

/** Just past the engine's time slice, so that it has to split a transaction. */
const STALL_MS = 16;

export class ProcessDied extends Error {
  readonly code = "process_died";
}

/** One life of one engine. All that reaches it goes through `after`, so it can be frozen or killed between any two moments. */
export class VirtualProcess {
  isDead = false;
  isStopping = false;
  /** It crashed, froze, stopped or met a failing store, so it may lose its tasks. */
  isDisturbed = false;
  /** The engine's own timers that are yet to fire. */
  readonly timers = new Set<object>();
  readonly committed: RunEvent[] = [];
  /** The ledger's copies of the events that its listener was told of. */
  readonly heard = new Set<RunEvent>();
  private freezes = 0;
  private readonly held: Moment[] = [];
  private readonly callers = new Set<(error: Error) => void>();

  constructor(
    readonly name: string,
    private readonly timeline: Timeline,
    private readonly dice: Dice,
    private readonly stalls: boolean,
  ) {}

  readonly clock: Clock = {
    now: () => {
      if (this.stalls && this.dice.oneIn(20)) this.timeline.nowMs += STALL_MS;
      return this.timeline.read();
    },
    after: (delayMs, callback) => {
      const timer = this.after(delayMs, () => {
        this.timers.delete(timer);
        callback();
      });
      this.timers.add(timer);
      return () => {
        this.timers.delete(timer);
        timer.happen = undefined;
      };
    },
    soon: (callback) => void this.after(0, callback),
    random: () => this.dice.upTo(999) / 1000,
  };

  after(delayMs: number, callback: () => void): Moment {
    const moment = this.timeline.after(delayMs, () => {
      if (this.freezes > 0) this.held.push(moment);
      else if (!this.isDead) callback();
    });
    return moment;
  }

  /** Never resolves if the process dies first. */
  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  /** A call from outside, which fails as a dropped connection would if the process dies. */
  call<Answer>(work: () => Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      if (this.isDead) reject(new ProcessDied());
      this.callers.add(reject);
      this.after(0, () =>
        work()
          .then(resolve, reject)
          .then(() => this.callers.delete(reject)),
      );
    });
  }

  async freeze(durationMs: number): Promise<void> {
    this.isDisturbed = true;
    this.freezes++;
    await this.timeline.sleep(durationMs);
    if (--this.freezes === 0) for (const moment of this.held.splice(0)) this.timeline.restore(moment);
  }

  die(): void {
    this.isDead = true;
    for (const reject of this.callers) reject(new ProcessDied());
  }
}
