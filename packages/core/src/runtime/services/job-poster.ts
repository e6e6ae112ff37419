import { FredicaError, messageOf } from "../../model/errors";
import { taskTopic } from "../../scheduler/topics";
import { type CancelTimer, type Clock, waitUntil } from "../ports/clock";
import type { QueueConnection } from "../ports/queue";
import type { StoreConnection } from "../ports/store";
import { taskTypesOf } from "../records/task-catalog";

/** Jobs for one task type merge, so a busy process need post them only this often. */
const GAP_MS = 10;
export const QUEUE_RETRY_MS = 1000;
const LAST_POSTS_MS = 1000;

export const inboxFor = (taskTypes: readonly string[]): string => JSON.stringify(taskTypes.toSorted());

export function queueFailed(cause: unknown): Error {
  if (cause instanceof FredicaError) return cause;
  return new FredicaError<"queue_unavailable">("queue_unavailable", `The queue failed: ${messageOf(cause)}`);
}

export interface JobPosterParts {
  readonly store: StoreConnection;
  /** Its own, which it closes. */
  readonly queue: QueueConnection;
  readonly clock: Clock;
  ownsLease(lease: number): boolean;
  report(error: unknown): void;
}

/** Tells other workers of ready tasks that this process has not started: one job for each inbox that has the type. */
export class JobPoster {
  private readonly topics = new Set<string>();
  private isPosting = false;
  private cancelPause: CancelTimer | undefined = undefined;
  private isStopped = false;

  constructor(private readonly parts: JobPosterParts) {}

  post(topic: string): void {
    this.topics.add(topic);
    if (!this.isPosting && !this.cancelPause && !this.isStopped) void this.postAll();
  }

  /** The tasks that a stopping worker has handed back are posted first, if the queue is there. */
  async stop(): Promise<void> {
    const { clock, queue, report } = this.parts;
    const deadline = clock.now() + LAST_POSTS_MS;
    await waitUntil(
      clock,
      () => !this.isPosting && this.topics.size === 0,
      () => deadline,
    );
    this.isStopped = true;
    this.cancelPause?.();
    await queue.close().catch(report);
  }

  private async postAll(): Promise<void> {
    const { store, queue, clock, ownsLease, report } = this.parts;
    this.isPosting = true;
    let pauseMs = GAP_MS;
    const topics = new Set<string>();
    try {
      // A commit's other runs join in. A worker whose lease is newer than this read looks in the store by itself.
      await Promise.resolve();
      for (const topic of this.topics) topics.add(topic);
      this.topics.clear();
      const others = (await store.listLeases()).filter(({ id }) => !ownsLease(id)).map(taskTypesOf);
      const inboxes = new Map(others.map((types) => [inboxFor(types), types]));
      const posts = [...inboxes].flatMap(([inbox, types]) =>
        types.filter((type) => topics.has(taskTopic(type))).map((type) => queue.post(inbox, type)),
      );
      await Promise.all(posts);
    } catch (error) {
      for (const topic of topics) this.topics.add(topic);
      pauseMs = QUEUE_RETRY_MS;
      if (!this.isStopped) report(queueFailed(error));
    }
    this.isPosting = false;
    if (this.isStopped) return;
    this.cancelPause = clock.after(pauseMs, () => {
      this.cancelPause = undefined;
      if (this.topics.size > 0) void this.postAll();
    });
  }
}
