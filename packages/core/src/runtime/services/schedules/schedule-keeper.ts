import { AsyncResource } from "node:async_hooks";
import { hasEnded } from "../../../model/run";
import type { Runtime } from "../../api/runtime";
import type { CancelTimer } from "../../ports/clock";
import type { RunHead } from "../../ports/store";
import { ClockWatch } from "./clock-watch";
import { ALARMS, parseAlarm } from "./schedule-record";
import { tick } from "./tick";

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
  /** Schedules whose last tick failed. They are left alone for a while, and hold up no other. */
  private readonly resting = new Map<string, CancelTimer>();
  /** Schedules with slots that wait for a run, each with the function that ends the watch on it. */
  private readonly watches = new Map<string, () => void>();
  /** Those of them whose run has ended. */
  private readonly unblocked = new Set<string>();
  private alarm: { readonly dueMs: number; readonly cancel: CancelTimer } | undefined = undefined;
  /** A look serves every tenant, so the AsyncLocalStorage context of the call that caused it must not reach it. */
  private readonly context = new AsyncResource("FredicaSchedules");
  private readonly clockWatch: ClockWatch;
  private hasLooked = false;
  private isWanted = false;
  private isLooking = false;
  private isStopped: boolean;

  constructor(private readonly runtime: Runtime) {
    this.isStopped = !runtime.settings.firesSchedules;
    this.clockWatch = new ClockWatch(
      runtime.store,
      runtime.clock,
      () => this.look(),
      (error) => this.report(error),
    );
  }

  /** Called once the engine has started, and after each commit of another process. */
  hearOfChange(): void {
    if (this.hasLooked) this.lookAt(this.runtime.clock.now() + HINT_DELAY_MS);
    else this.look();
  }

  look(): void {
    this.hasLooked = true;
    this.isWanted = true;
    if (this.isLooking || this.isStopped) return;
    this.isLooking = true;
    this.runtime.clock.soon(() => this.context.runInAsyncScope(this.lookNow));
  }

  /** Called as a stop begins, and again as it ends. */
  stop(): void {
    this.isStopped = true;
    this.alarm?.cancel();
    for (const end of [...this.resting.values(), ...this.watches.values()]) end();
  }

  private lookAt(dueMs: number): void {
    if (this.isStopped || (this.alarm && this.alarm.dueMs <= dueMs)) return;
    const { clock } = this.runtime;
    this.alarm?.cancel();
    const cancel = clock.after(Math.min(dueMs - clock.now(), LONGEST_SLEEP_MS), () => {
      this.alarm = undefined;
      this.look();
    });
    this.alarm = { dueMs, cancel };
  }

  private readonly lookNow = async (): Promise<void> => {
    this.isWanted = false;
    try {
      this.clockWatch.check();
      for (const key of this.unblocked) this.begin(key);
      // Nearly always the first alarm is not due, and nothing more need be read.
      if (await this.ringAlarms(1)) await this.ringAlarms(MOST_AT_ONCE + this.resting.size + 1);
    } catch (error) {
      this.report(error);
      this.lookAt(this.runtime.clock.now() + RETRY_MS);
    }
    this.isLooking = false;
    if (this.isWanted) this.look();
  };

  /** True if all that it read were due. */
  private async ringAlarms(limit: number): Promise<boolean> {
    if (this.isStopped) return false;
    const { store, clock } = this.runtime;
    const alarms = await store.listDocuments(ALARMS, "", limit);
    for (const { dueMs, key } of alarms.map(({ id }) => parseAlarm(id))) {
      if (dueMs > clock.now()) {
        this.lookAt(dueMs);
        return false;
      }
      this.begin(key);
    }
    return alarms.length === limit;
  }

  /** Each tick ends with a look, which finds what there was no room for. */
  private begin(key: string): void {
    if (this.isStopped || this.ticking.size === MOST_AT_ONCE || this.ticking.has(key) || this.resting.has(key)) return;
    this.ticking.add(key);
    this.unblocked.delete(key);
    this.endWatch(key);
    tick(this.runtime, key, () => !this.isStopped)
      .then((blocker) => (blocker === undefined ? undefined : this.watch(key, blocker)))
      .catch((error: unknown) => this.rest(key, error))
      .finally(() => {
        this.ticking.delete(key);
        this.look();
      });
  }

  private async watch(key: string, runId: string): Promise<void> {
    if (this.isStopped) return;
    const { hub, store } = this.runtime;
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
    if (this.isStopped) return;
    this.report(error);
    const cancel = this.runtime.clock.after(RETRY_MS, () => {
      this.resting.delete(key);
      this.look();
    });
    this.resting.set(key, cancel);
  }

  private report(error: unknown): void {
    if (!this.isStopped) this.runtime.hub.report(error);
  }
}
