import { Heap } from "@datastructures-js/heap";

const EPOCH_MS = 1_800_000_000_000;
const MOST_READS_IN_A_STEP = 20_000;

export interface Moment {
  readonly dueMs: number;
  readonly order: number;
  /** Undefined once it is cancelled. */
  happen: (() => void) | undefined;
}

/** A tick that a microtask asks for comes when all microtasks are done, and costs far less than a turn of the loop. */
function microtasksDone(): Promise<void> {
  return new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
}

/** Virtual time. Moments happen one at a time, and all the promises that one settles are done before the next. */
export class Timeline {
  nowMs = EPOCH_MS;
  steps = 0;
  private reads = 0;
  private made = 0;
  private readonly moments = new Heap<Moment>((a, b) => a.dueMs - b.dueMs || a.order - b.order);
  private waits: { isMet(): boolean; resolve(): void }[] = [];

  get elapsedMs(): number {
    return this.nowMs - EPOCH_MS;
  }

  /** An engine is in a loop that lets no time pass, which in a real process would starve the event loop. */
  get isSpinning(): boolean {
    return this.reads > MOST_READS_IN_A_STEP;
  }

  /** The time, for an engine. Only a throw can get it out of a loop. */
  read(): number {
    this.reads++;
    if (this.isSpinning) throw new Error("The engine spins without yielding.");
    return this.nowMs;
  }

  after(delayMs: number, happen: () => void): Moment {
    const moment = { dueMs: this.nowMs + Math.max(Math.ceil(delayMs), 0), order: this.made++, happen };
    this.moments.push(moment);
    return moment;
  }

  /** Puts back a moment that was held up, in its old place in line. */
  restore(moment: Moment): void {
    this.moments.push(moment);
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  until(isMet: () => boolean): Promise<void> {
    return new Promise((resolve) => this.waits.push({ isMet, resolve }));
  }

  /** Lets time pass until `isOver`, or until nothing more can happen. */
  async run(isOver: () => boolean): Promise<void> {
    for (await microtasksDone(); !isOver(); await microtasksDone()) {
      const met = this.waits.find(({ isMet }) => isMet());
      if (met) {
        this.waits = this.waits.filter((wait) => wait !== met);
        met.resolve();
        continue;
      }
      let moment = this.moments.pop();
      while (moment && !moment.happen) moment = this.moments.pop();
      if (!moment) return;
      this.nowMs = Math.max(this.nowMs, moment.dueMs);
      this.steps++;
      this.reads = 0;
      moment.happen?.();
    }
  }
}
