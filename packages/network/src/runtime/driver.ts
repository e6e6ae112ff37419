import type { PluginDocument } from "@fredica/core";
import { advance, HEARTBEAT_MS, type News } from "../machine/machine";
import type { Circuit, OpenStep } from "../machine/state";
import { hasNetworkRunEnded } from "../model/network-run";
import type { Ledger } from "./ledger";
import type { Mail } from "./mail";
import type { RunHead } from "./records";
import type { StepRunner } from "./step-runner";

/** A step that ends within this time needs no write of its own to record its run's id. */
const NOTE_RUN_ID_MS = 25;
/** Where a stop stands among the news of steps, whose `seq` starts at 1. */
const STOP = 0;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface DriverParts {
  readonly ledger: Ledger;
  readonly circuit: Circuit;
  readonly runner: StepRunner;
  readonly mail: Mail;
}

/** Advances one network run: keeps its open steps running, tells the machine of them, and stores what it decides. */
export class Driver {
  private readonly followed = new Map<number, AbortController>();
  private readonly work = new Set<Promise<void>>();
  /** The latest of each step, in the order that it came. */
  private readonly news = new Map<number, News>();
  private dueAt = Number.POSITIVE_INFINITY;
  private failure: { error: unknown } | undefined = undefined;
  private wake = (): void => {};

  constructor(
    private readonly parts: DriverParts,
    private head: PluginDocument<RunHead>,
  ) {}

  /** True once the run has ended. False if it is aborted, or if another process has advanced the run first. */
  async drive(signal: AbortSignal): Promise<boolean> {
    const { ledger, circuit, mail } = this.parts;
    signal.addEventListener("abort", () => this.wake());
    try {
      while (!hasNetworkRunEnded(this.head.value.state.status)) {
        const before = this.head.value.state;
        if (!signal.aborted) this.followOpenSteps();
        await this.untilDue(signal);
        if (signal.aborted) return false;
        if (this.failure) throw this.failure.error;

        const transition = advance(circuit, before, this.takeNews(), Date.now());
        const head = await ledger.commit(this.head, transition);
        if (!head) return false;
        this.head = head;
        mail.keep(transition);
        for (const { step } of transition.ended) this.followed.delete(step.seq);
        if (transition.state.halt !== before.halt) this.letGo();
      }
      return true;
    } finally {
      this.letGo();
      await Promise.all(this.work);
    }
  }

  stop(): void {
    if (!this.head.value.state.halt) this.hear({ type: "stop" }, 0);
  }

  private followOpenSteps(): void {
    const { open, halt } = this.head.value.state;
    for (const step of open) {
      if (this.followed.has(step.seq)) continue;
      const controller = new AbortController();
      this.followed.set(step.seq, controller);
      const work = this.follow(step, halt !== null, controller.signal).finally(() => this.work.delete(work));
      this.work.add(work);
    }
  }

  private async follow(step: OpenStep, isToBeCancelled: boolean, signal: AbortSignal): Promise<void> {
    const { runner } = this.parts;
    const { seq } = step;
    let known = step;
    const onSeen = (runId: string, isWaiting: boolean): void => {
      if (signal.aborted || (runId === known.runId && isWaiting === known.isWaiting)) return;
      this.hear({ type: "seen", seq, runId, isWaiting }, isWaiting === known.isWaiting ? NOTE_RUN_ID_MS : 0);
      known = { ...known, runId, isWaiting };
    };
    try {
      const outcome = await (isToBeCancelled ? runner.cancel(step) : runner.run(step, onSeen, signal));
      if (!signal.aborted) this.hear({ type: "ended", seq, ...outcome }, 0);
    } catch (error) {
      if (signal.aborted) return;
      this.failure ??= { error };
      this.wake();
    }
  }

  private hear(news: News, withinMs: number): void {
    const key = news.type === "stop" ? STOP : news.seq;
    this.news.delete(key);
    this.news.set(key, news);
    this.dueAt = Math.min(this.dueAt, withinMs === 0 ? 0 : Date.now() + withinMs);
    this.wake();
  }

  private takeNews(): News[] {
    const news = [...this.news.values()];
    this.news.clear();
    this.dueAt = Number.POSITIVE_INFINITY;
    return news;
  }

  private async untilDue(signal: AbortSignal): Promise<void> {
    const { status, halt, deadline, changedAt } = this.head.value.state;
    const isTimed = status === "running" && !halt;
    const latest = isTimed ? Math.min(deadline, changedAt + HEARTBEAT_MS) : Number.POSITIVE_INFINITY;
    while (!signal.aborted && !this.failure) {
      const delay = Math.min(this.dueAt, latest) - Date.now();
      if (delay <= 0) return;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, Math.min(delay, LONGEST_TIMER_MS)).unref();
      });
      clearTimeout(timer);
    }
  }

  private letGo(): void {
    for (const controller of this.followed.values()) controller.abort();
    this.followed.clear();
  }
}
