import * as Effect from "effect/Effect";
import type { Scope } from "effect/Scope";
import { hasEnded } from "../../../model/run";
import type { EventHub } from "../../commit/event-hub";
import type { RunHead } from "../../ports/store";
import { Loop } from "../loop";
import { ClockWatch } from "./clock-watch";
import { ALARMS, parseAlarm } from "./schedule-record";
import { type StartParts, tick } from "./tick";

/** Schedules that are due together are started together, so that they share commits. */
const MOST_AT_ONCE = 128;
/** However busy another process is, its commits cost one small read this often. */
const HINT_DELAY_MS = 200;
/** Timers do not follow the wall clock when that is set, or while the machine sleeps. */
const LONGEST_SLEEP_MS = 30_000;
const RETRY_MS = 1000;

/**
 * Starts the runs that schedules have due. It holds no schedule in memory: the store keeps their alarms in order, so
 * finding the next costs one read however many there are.
 */
export class ScheduleKeeper {
  private readonly ticking = new Set<string>();
  /** Schedules whose last tick failed. Each is left alone until its time, and holds up no other. */
  private readonly resting = new Map<string, number>();
  /** Schedules with slots that wait for a run, each with the function that ends the watch on it. */
  private readonly watches = new Map<string, () => void>();
  /** Those of them whose run has ended. */
  private readonly unblocked = new Set<string>();
  private readonly loop: Loop;
  private readonly clockWatch: ClockWatch;

  constructor(private readonly parts: StartParts & { readonly hub: EventHub }) {
    const { clock } = parts.settings;
    this.loop = new Loop(() => this.lookNow(), { clock, report: this.report, retryMs: RETRY_MS });
    this.clockWatch = new ClockWatch(parts.store, clock, this.loop.wake, this.report);
  }

  start(): Effect.Effect<void, never, Scope> {
    const endWatches = Effect.sync(() => this.watches.forEach((end) => void end()));
    this.look();
    return Effect.andThen(
      Effect.addFinalizer(() => endWatches),
      this.loop.start(),
    );
  }

  /** Called after each commit of another process. */
  hearOfChange(): void {
    this.lookIn(HINT_DELAY_MS);
  }

  look(): void {
    this.loop.wake();
  }

  private lookIn(delayMs: number): void {
    this.loop.wakeAt(this.parts.settings.clock.now() + Math.min(delayMs, LONGEST_SLEEP_MS));
  }

  private async lookNow(): Promise<void> {
    const now = this.parts.settings.clock.now();
    this.clockWatch.check();
    for (const [key, untilMs] of this.resting) {
      // One that is further off than any rest was timed by a clock that has been set back since.
      if (untilMs <= now || untilMs > now + RETRY_MS) this.resting.delete(key);
      else this.loop.wakeAt(untilMs);
    }
    for (const key of this.unblocked) this.begin(key);
    // Nearly always the first alarm is not due, and nothing more need be read.
    if (await this.ringAlarms(1)) await this.ringAlarms(MOST_AT_ONCE + this.resting.size + 1);
  }

  /** True if all that it read were due. */
  private async ringAlarms(limit: number): Promise<boolean> {
    if (this.loop.isStopped) return false;
    const { store } = this.parts;
    const { clock } = this.parts.settings;
    const alarms = await store.listDocuments(ALARMS, "", limit);
    for (const { dueMs, key } of alarms.map(({ id }) => parseAlarm(id))) {
      if (dueMs > clock.now()) {
        this.lookIn(dueMs - clock.now());
        return false;
      }
      this.begin(key);
    }
    return alarms.length === limit;
  }

  /** Each tick ends with a look, which finds what there was no room for. */
  private begin(key: string): void {
    if (this.loop.isStopped || this.ticking.size === MOST_AT_ONCE || this.ticking.has(key) || this.resting.has(key))
      return;
    this.ticking.add(key);
    this.unblocked.delete(key);
    this.endWatch(key);
    tick(this.parts, key, () => !this.loop.isStopped)
      .then((blocker) => (blocker === undefined ? undefined : this.watch(key, blocker)))
      .catch((error: unknown) => this.rest(key, error))
      .finally(() => {
        this.ticking.delete(key);
        this.look();
      });
  }

  private async watch(key: string, runId: string): Promise<void> {
    if (this.loop.isStopped) return;
    const { hub, store } = this.parts;
    const onChange = (head: RunHead | undefined): void => {
      if (head && !hasEnded(head.status)) return;
      this.endWatch(key);
      this.unblocked.add(key);
      this.look();
    };
    this.watches.set(key, hub.watch(runId, { onChange, onStop: () => {} }));
    onChange((await store.readRunHeads([runId]))[0]);
  }

  private endWatch(key: string): void {
    this.watches.get(key)?.();
    this.watches.delete(key);
  }

  private rest(key: string, error: unknown): void {
    this.report(error);
    this.resting.set(key, this.parts.settings.clock.now() + RETRY_MS);
  }

  private readonly report = (error: unknown): void => {
    if (!this.loop.isStopped) this.parts.hub.report(error);
  };
}
