import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { messageOf, permanentFailure, type TaskError } from "../../../model/errors";
import type { ConditionJob } from "./condition-job";
import {
  ACTIVITY,
  type Outcome,
  TICKETS,
  takeTicket,
  type WorkerReply,
  type WorkerRequest,
  type WorkerSetup,
} from "./protocol";

export interface SandboxLimits {
  readonly conditionMs: number;
  readonly conditionBytes: number;
}

/** Each request that is sent ahead is a copy, so only this many characters of them wait in the port. */
const MAX_SENT_SIZE = 1024 * 1024;
/** Copying data in has a deadline of its own, several times what ordinary data needs. */
const LOAD_MS = 1000;
const LOAD_MS_PER_CHARACTER = 0.0005;
/** The thread's own stack must outlast QuickJS's, whose overflow is an ordinary error. */
const STACK_MB = 16;
const MAX_ID = 2 ** 31 - 1;

/** One worker thread, and the jobs that were sent to it. They are sent ahead, so a busy host does not starve it. */
export class SandboxThread {
  /** It has been on one job for at least the time between two calls to `inspect`. */
  stalled = false;
  ended = false;
  /** Resolves when the thread is gone. */
  readonly exited: Promise<void>;

  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #cells = new Int32Array(new SharedArrayBuffer((1 + TICKETS) * Int32Array.BYTES_PER_ELEMENT));
  readonly #freeTickets = Array.from({ length: TICKETS }, (_, index) => index + 1);
  readonly #sent = new Map<number, { job: ConditionJob; ticket: number }>();
  #sentSize = 0;
  #lastId = 0;
  #seen = { activity: 0, since: 0, overdue: false };

  constructor(
    { workerCode, packedWasm }: typeof import("./embedded-worker"),
    private readonly limits: SandboxLimits,
    /** The thread has room again or has ended, and hands back these jobs, which it will not run. */
    private readonly onChange: (returned: ConditionJob[]) => void,
  ) {
    const { port1, port2 } = new MessageChannel();
    const { conditionBytes } = limits;
    this.#worker = new Worker(workerCode, {
      eval: true,
      workerData: { port: port2, cells: this.#cells, packedWasm, conditionBytes } satisfies WorkerSetup,
      transferList: [port2],
      // The host's flags and preloads are not meant for this script: `--input-type=module` would break it.
      execArgv: [],
      env: {},
      resourceLimits: { stackSizeMb: STACK_MB },
    });
    let cause = "it exited";
    this.#worker.on("error", (error) => {
      cause = messageOf(error);
    });
    this.exited = new Promise((resolve) => {
      this.#worker.once("exit", () => {
        this.#fail(cause);
        resolve();
      });
    });
    this.#port = port1.on("message", (reply: WorkerReply) => this.#receive(reply));
    this.#port.unref();
    this.#worker.unref();
  }

  get idle(): boolean {
    return this.#sent.size === 0;
  }

  get hasRoom(): boolean {
    return this.#freeTickets.length > 0 && this.#sentSize < MAX_SENT_SIZE;
  }

  send(job: ConditionJob): void {
    const ticket = this.#freeTickets.pop() as number;
    this.#lastId = (this.#lastId % MAX_ID) + 1;
    this.#sent.set(this.#lastId, { job, ticket });
    this.#sentSize += job.size;
    Atomics.store(this.#cells, ticket, this.#lastId);
    this.#port.postMessage([this.#lastId, ticket, job.request.expression, job.request.scope] satisfies WorkerRequest);
  }

  /** Takes back the jobs that have not started and that `wanted` picks. */
  withdraw(wanted: (job: ConditionJob) => boolean): ConditionJob[] {
    const jobs: ConditionJob[] = [];
    for (const [id, { job, ticket }] of this.#sent) {
      if (!wanted(job) || !takeTicket(this.#cells, ticket, id)) continue;
      this.#release(id);
      jobs.push(job);
    }
    return jobs;
  }

  /**
   * Enforces the deadline. Time counts from when the worker was first seen on a job, and the worker is asked through
   * shared memory, so neither a queue nor a blocked host can make a job late.
   */
  inspect(): void {
    const now = performance.now();
    const activity = Atomics.load(this.#cells, ACTIVITY);
    const job = this.#sent.get(Math.abs(activity))?.job;
    this.stalled = job !== undefined && activity === this.#seen.activity;
    if (!job || !this.stalled) {
      this.#seen = { activity, since: performance.now(), overdue: false };
      return;
    }
    if (this.#seen.overdue) job.reject(this.#timeout(activity < 0));
    // It must be late twice: if the whole process was paused, the worker has not yet had its chance.
    const allowedMs = this.limits.conditionMs + (activity < 0 ? LOAD_MS + job.size * LOAD_MS_PER_CHARACTER : 0);
    this.#seen.overdue = now - this.#seen.since >= allowedMs;
    if (job.settled) this.end();
    else this.onChange(this.withdraw(() => true));
  }

  /** Expressions have no effects, so whatever is unanswered can run again elsewhere. */
  end(): void {
    if (this.ended) return;
    this.ended = true;
    this.#drain();
    this.#port.close();
    void this.#worker.terminate();
    const returned = [...this.#sent.values()].map(({ job }) => job);
    this.#sent.clear();
    this.onChange(returned);
  }

  #drain(): void {
    for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
      this.#answer(next.message);
    }
  }

  #receive(reply: WorkerReply): void {
    this.#answer(reply);
    this.stalled = false;
    if (reply[1]) this.end();
    else this.onChange([]);
  }

  #answer([id, , ...outcome]: WorkerReply): void {
    const job = this.#release(id);
    if (outcome[0] === "value") job?.resolve(outcome[1]);
    else job?.reject(this.#failureOf(outcome));
  }

  #release(id: number): ConditionJob | undefined {
    const entry = this.#sent.get(id);
    if (!entry) return undefined;
    this.#sent.delete(id);
    this.#sentSize -= entry.job.size;
    this.#freeTickets.push(entry.ticket);
    return entry.job;
  }

  /** The thread died by itself. The job that it was on takes the blame or, with none, all: it may never start. */
  #fail(cause: string): void {
    if (this.ended) return;
    this.#drain();
    const culprit = this.#sent.get(Math.abs(Atomics.load(this.#cells, ACTIVITY)));
    for (const { job } of culprit ? [culprit] : this.#sent.values()) job.reject(sandboxFailure(cause));
    this.end();
  }

  #timeout(loading: boolean): TaskError {
    const limit = `limits.conditionMs (${this.limits.conditionMs} ms)`;
    return permanentFailure(
      "condition_timeout",
      loading
        ? `The condition's data took far longer than ${limit} to load.`
        : `The condition ran longer than ${limit}.`,
    );
  }

  #failureOf(outcome: Exclude<Outcome, { 0: "value" }>): TaskError {
    switch (outcome[0]) {
      case "invalid":
        return permanentFailure(
          "condition_invalid_result",
          `The condition gave ${outcome[1]}. It must give a boolean, an edge's key as a string, or an array of keys.`,
        );
      case "threw":
        return permanentFailure("condition_error", `The condition failed: ${outcome[1]}`);
      case "memory":
        return permanentFailure(
          "condition_error",
          `The condition needed more memory than limits.conditionBytes (${this.limits.conditionBytes} bytes).`,
        );
    }
  }
}

export function sandboxFailure(cause: string): TaskError {
  return permanentFailure("condition_error", `The sandbox could not run the condition: ${cause}`);
}
