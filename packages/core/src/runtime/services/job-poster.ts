import * as Effect from "effect/Effect";
import type { Scope } from "effect/Scope";
import { FredicaError, messageOf } from "../../model/errors";
import { CONDITION_TOPIC, taskTopic } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import type { ResidentRun } from "../commit/resident-run";
import type { OwnLease } from "../execution/own-lease";
import { waitUntil } from "../ports/effects";
import type { QueueConnection } from "../ports/queue";
import type { Settings } from "../ports/settings";
import type { StoreConnection } from "../ports/store";
import { taskTypesOf } from "../records/task-catalog";
import { Loop } from "./loop";

/** Jobs for one task type merge, so a busy process need post them only this often. */
const GAP_MS = 10;
export const QUEUE_RETRY_MS = 1000;
const LAST_POSTS_MS = 1000;

export const inboxFor = (taskTypes: readonly string[]): string => JSON.stringify(taskTypes.toSorted());

export function queueFailed(cause: unknown): Error {
  if (cause instanceof FredicaError) return cause;
  return new FredicaError<"queue_unavailable">("queue_unavailable", `The queue failed: ${messageOf(cause)}`);
}

function readyTopicsOf({ state }: ResidentRun): string[] {
  if (!state || state.header.owner !== undefined) return [];
  return state.agenda.ready.flatMap(({ topic, size }) => (size > 0 && topic !== CONDITION_TOPIC ? [topic] : []));
}

export interface JobPosterParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly hub: EventHub;
  readonly committer: Committer;
  readonly lease: OwnLease;
}

/** Tells other workers of ready tasks that this process has not started: one job for each inbox that has the type. */
export class JobPoster {
  private readonly loop: Loop;
  private readonly topics = new Set<string>();
  /** The topics that had ready tasks before a run's transaction, for which a job is out already. */
  private readonly posted = new WeakMap<ResidentRun, readonly string[]>();
  private readonly owing = new WeakSet<ResidentRun>();

  constructor(
    private readonly parts: JobPosterParts,
    private readonly queue: QueueConnection,
  ) {
    const { settings, hub, committer } = parts;
    const report = (error: unknown): void => hub.report(queueFailed(error));
    this.loop = new Loop(() => this.postAll(), {
      clock: settings.clock,
      report,
      retryMs: QUEUE_RETRY_MS,
      gapMs: GAP_MS,
    });
    committer.on("confirmed", this.owe, this);
    committer.on("locked", (run) => this.posted.set(run, run.isNew ? [] : readyTopicsOf(run)));
    committer.on("stored", (run) => {
      const posted = this.owing.delete(run) ? [] : this.posted.get(run);
      for (const topic of readyTopicsOf(run)) if (!posted?.includes(topic)) this.post(topic);
    });
  }

  /** At a stop, the tasks that the worker has handed back are posted first, if the queue is there. */
  start(): Effect.Effect<void, never, Scope> {
    const lastPosts = (): Effect.Effect<void> => {
      const deadline = this.parts.settings.clock.now() + LAST_POSTS_MS;
      return waitUntil(
        () => this.loop.isIdle,
        () => deadline,
      );
    };
    return Effect.andThen(this.loop.start(), Effect.addFinalizer(lastPosts));
  }

  /** No job is out for the run's ready tasks, so those that its next transaction does not start are posted. */
  owe(run: ResidentRun): void {
    this.owing.add(run);
  }

  post(topic: string): void {
    this.topics.add(topic);
    this.loop.wake();
  }

  private async postAll(): Promise<void> {
    const { store, lease } = this.parts;
    const topics = new Set(this.topics);
    this.topics.clear();
    try {
      // A worker whose lease is newer than this read looks in the store by itself.
      const others = (await store.listLeases()).filter(({ id }) => id !== lease.id).map((other) => taskTypesOf(other));
      const inboxes = new Map(others.map((types) => [inboxFor(types), types]));
      const posts = [...inboxes].flatMap(([inbox, types]) =>
        types.filter((type) => topics.has(taskTopic(type))).map((type) => this.queue.post(inbox, type)),
      );
      await Promise.all(posts);
    } catch (error) {
      for (const topic of topics) this.topics.add(topic);
      throw error;
    }
  }
}
