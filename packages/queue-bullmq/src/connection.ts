import { createHash, randomUUID } from "node:crypto";
import type { QueueConnection } from "@fredica/core";
import { whileClosing } from "@fredica/core/internal";
import type { Queue, Worker } from "bullmq";
import type { Backend } from "./backend";

/** A job is held for one round trip. If its worker dies in between, its id blocks others until it is found stalled. */
const STALLED_MS = 5000;

/** BullMQ allows no colon in a name or id, nor an id that is a number. */
const nameFor = (text: string): string => `f${createHash("sha256").update(text).digest("hex").slice(0, 32)}`;
const ignore = (): void => {};
/** By force, as Redis would otherwise be asked to hang up, and one that is silent never does. */
const closeQueue = (queue: Queue): Promise<unknown> =>
  Promise.allSettled([queue.getBackend().close(true), queue.close()]);

/**
 * One BullMQ queue for each inbox, so a worker waits on one connection however many task types it has. BullMQ keeps
 * a failure to connect for ever, so whatever has failed is closed, and the next call makes a new one.
 */
export class BullMqConnection implements QueueConnection {
  private readonly queues = new Map<string, Queue>();
  private taker: { readonly worker: Worker; onError(error: Error): void } | undefined = undefined;
  private isClosed = false;

  constructor(private readonly backend: Backend) {}

  async post(inbox: string, taskType: string): Promise<void> {
    this.checkOpen();
    const queue = this.queues.get(inbox) ?? this.backend.newQueue(nameFor(inbox)).on("error", ignore);
    this.queues.set(inbox, queue);
    try {
      await queue.add("ready", taskType, { jobId: nameFor(taskType), removeOnComplete: true, removeOnFail: true });
    } catch (error) {
      if (this.queues.get(inbox) === queue) this.queues.delete(inbox);
      void closeQueue(queue);
      throw error;
    }
  }

  async take(inbox: string): Promise<string> {
    this.checkOpen();
    const taker = this.taker ?? this.newTaker(inbox);
    try {
      return await new Promise<string>((resolve, reject) => {
        taker.onError = reject;
        nextJob(this.backend, taker.worker).then(resolve, reject);
      });
    } catch (error) {
      if (this.taker === taker) void this.dropTaker();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.taker?.onError(new Error("the queue was closed"));
    await whileClosing(Promise.allSettled([this.dropTaker(), ...[...this.queues.values()].map(closeQueue)]));
    this.backend.cutOff?.();
  }

  private newTaker(inbox: string): NonNullable<BullMqConnection["taker"]> {
    const worker = this.backend.newWorker(nameFor(inbox), {
      lockDuration: STALLED_MS,
      stalledInterval: STALLED_MS,
      maxStalledCount: 1_000_000,
    });
    const taker = { worker, onError: ignore as (error: Error) => void };
    const fail = (error: Error): void => {
      taker.onError(error);
      // Between calls too, as its check for stalled jobs has ended.
      if (this.taker === taker) void this.dropTaker();
    };
    worker.on("error", fail).startStalledCheckTimer().catch(fail);
    this.taker = taker;
    return taker;
  }

  private async dropTaker(): Promise<void> {
    const worker = this.taker?.worker;
    this.taker = undefined;
    if (worker) await Promise.allSettled([worker.close(true), worker.getBackend().disconnectBlocking(false)]);
  }

  private checkOpen(): void {
    if (this.isClosed) throw new Error("the queue was closed");
  }
}

/** The job is removed before the engine hears of it, so that tasks which become ready after its look get a new one. */
async function nextJob(backend: Backend, worker: Worker): Promise<string> {
  const token = randomUUID();
  while (!worker.closing) {
    const job = await backend.nextJob(worker, token);
    if (!job) continue;
    // This fails if the job has been flushed or found stalled, and what it says is as true as before.
    await job.moveToCompleted(null, token, false).catch(ignore);
    return job.data;
  }
  throw new Error("the queue was closed");
}
