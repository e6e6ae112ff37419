import { messageOf } from "../../../model/errors";
import type { ConditionEvaluator, ConditionRequest, ConditionValue } from "../../ports/condition-evaluator";
import { ConditionJob } from "./condition-job";
import { type SandboxLimits, SandboxThread, sandboxFailure } from "./sandbox-thread";

/** The second thread starts only when jobs wait behind a slow one. */
const MAX_THREADS = 2;
const INSPECT_EVERY_MS = 10;

/** Runs conditions in QuickJS, on worker threads that start when they are first needed. */
export class QuickJsSandbox implements ConditionEvaluator {
  readonly #unsettled = new Set<ConditionJob>();
  /** One listener serves all the jobs of a signal: Node warns of a leak past ten. */
  readonly #jobsBySignal = new WeakMap<AbortSignal, Set<ConditionJob>>();
  /** Includes those that have ended and not yet exited. */
  readonly #threads = new Set<SandboxThread>();
  /** The queue is two stacks: jobs arrive in one, and leave from the end of the other. */
  #arrived: ConditionJob[] = [];
  #next: ConditionJob[] = [];
  #embedded: typeof import("./embedded-worker") | undefined;
  #loading = false;
  /** Keeps the process alive while a job is unsettled. The threads never do. */
  #watchdog: NodeJS.Timeout | undefined;

  constructor(private readonly limits: SandboxLimits) {}

  /** An aborted signal rejects with its reason. */
  evaluate(request: ConditionRequest, signal: AbortSignal): Promise<ConditionValue> {
    if (signal.aborted) return Promise.reject(signal.reason);
    const siblings = this.#jobsOf(signal);
    const job = new ConditionJob(request, () => {
      siblings.delete(job);
      this.#unsettled.delete(job);
      if (this.#unsettled.size === 0) this.#watchdog?.unref();
    });
    this.#arrived.push(job);
    this.#unsettled.add(job);
    siblings.add(job);
    this.#watchdog ??= setInterval(() => this.#inspect(), INSPECT_EVERY_MS);
    this.#watchdog.ref();
    this.#dispatch();
    return job.result;
  }

  /** Rejects what is unanswered, and ends the threads. A later `evaluate` starts afresh. */
  async close(): Promise<void> {
    this.#rejectAll("it was closed");
    this.#stopWatching();
    const threads = [...this.#threads];
    for (const thread of threads) thread.end();
    await Promise.all(threads.map(({ exited }) => exited));
  }

  #jobsOf(signal: AbortSignal): Set<ConditionJob> {
    const known = this.#jobsBySignal.get(signal);
    if (known) return known;
    const jobs = new Set<ConditionJob>();
    this.#jobsBySignal.set(signal, jobs);
    signal.addEventListener("abort", () => {
      if (jobs.size === 0) return;
      for (const job of jobs) job.reject(signal.reason);
      for (const thread of this.#threads) thread.withdraw((job) => job.settled);
      this.#dispatch();
    });
    return jobs;
  }

  #dispatch(): void {
    for (let job = this.#peek(); job; job = this.#peek()) {
      const live = this.#liveThreads();
      const thread = live.find(({ stalled }) => !stalled) ?? (live.length < MAX_THREADS ? this.#start() : undefined);
      if (!thread?.hasRoom) return;
      this.#next.pop();
      thread.send(job);
    }
  }

  #peek(): ConditionJob | undefined {
    while (this.#next.length > 0 || this.#arrived.length > 0) {
      if (this.#next.length === 0) [this.#next, this.#arrived] = [this.#arrived.reverse(), this.#next];
      const job = this.#next.at(-1);
      if (!job?.settled) return job;
      this.#next.pop();
    }
    return undefined;
  }

  #liveThreads(): SandboxThread[] {
    return [...this.#threads].filter(({ ended }) => !ended);
  }

  #start(): SandboxThread | undefined {
    if (!this.#embedded) {
      if (!this.#loading) void this.#load();
      return undefined;
    }
    try {
      const thread = new SandboxThread(this.#embedded, this.limits, (returned) => {
        this.#next.push(...returned.reverse());
        this.#dispatch();
      });
      this.#threads.add(thread);
      void thread.exited.then(() => this.#threads.delete(thread));
      return thread;
    } catch (error) {
      // With another thread alive, the jobs can wait for that one.
      if (this.#liveThreads().length === 0) this.#rejectAll(messageOf(error));
      return undefined;
    }
  }

  async #load(): Promise<void> {
    this.#loading = true;
    try {
      this.#embedded = await import("./embedded-worker");
    } catch (error) {
      this.#rejectAll(messageOf(error));
    }
    this.#loading = false;
    this.#dispatch();
  }

  #inspect(): void {
    for (const thread of this.#liveThreads()) thread.inspect();
    if (this.#unsettled.size > 0) return;
    // A thread that is still at work now has a job that nobody waits for.
    for (const thread of this.#liveThreads()) if (!thread.idle) thread.end();
    for (const spare of this.#liveThreads().slice(1)) spare.end();
    this.#stopWatching();
  }

  #stopWatching(): void {
    clearInterval(this.#watchdog);
    this.#watchdog = undefined;
  }

  #rejectAll(cause: string): void {
    for (const job of this.#unsettled) job.reject(sandboxFailure(cause));
  }
}
