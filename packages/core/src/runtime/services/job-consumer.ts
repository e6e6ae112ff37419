import * as Effect from "effect/Effect";
import type { Scope } from "effect/Scope";
import { taskTopic } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import { compareStandings, earlierOf } from "../commit/task-starter";
import type { Dispatcher } from "../execution/dispatcher";
import type { Queue, QueueConnection } from "../ports/queue";
import type { Settings } from "../ports/settings";
import type { AgendaRow } from "../ports/store";
import type { AgendaReader } from "../records/agenda-reader";
import { inboxFor, type JobPoster, QUEUE_RETRY_MS, queueFailed } from "./job-poster";
import type { LeaseKeeper } from "./lease-keeper";
import { Loop } from "./loop";

const MOST_RUNS_AT_ONCE = 128;
const MOST_ROWS = 512;
/** A worker with no room takes in this many at each poll, so that older runs are not kept waiting by its own. */
const RUNS_WHEN_FULL = 8;
/** Fetches this close together are likely to meet another worker's. */
const BRISK_MS = 100;
const RETRY_MS = 250;
const AFTER_EVERY_ID = "\uffff";

export interface JobConsumerParts {
  readonly settings: Settings;
  readonly agenda: AgendaReader;
  readonly hub: EventHub;
  readonly committer: Committer;
  readonly dispatcher: Dispatcher;
  readonly leases: LeaseKeeper;
  readonly poster: JobPoster;
}

interface Candidate extends AgendaRow {
  readonly topic: string;
}

/**
 * Brings tasks to a worker that has a queue. Idle, it waits for a job, and then fetches only as many runs as it has room
 * for. If that leaves any, it posts the job again for the next worker, and goes on fetching by itself as it gets room.
 */
export class JobConsumer {
  private readonly fetching: Loop;
  private readonly listening: Loop;
  private readonly polling: Loop;
  /** The topics that had more in the store than the last fetch took. */
  private backlog: readonly string[] = [];
  private readonly jobs = new Set<string>();
  private isPollDue = false;
  private mayHaveLostJob = false;
  private fetchedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly parts: JobConsumerParts,
    private readonly queue: QueueConnection,
  ) {
    const { settings, hub, committer } = parts;
    const options = { clock: settings.clock, report: hub.report, retryMs: RETRY_MS };
    this.fetching = new Loop(() => this.fetch(), { ...options, afterwards: committer.wake });
    this.listening = new Loop(() => this.listen(), { ...options, retryMs: QUEUE_RETRY_MS });
    this.polling = new Loop(async () => {
      this.polling.wakeAt(settings.clock.now() + (settings.queue as Queue).pollMs);
      this.isPollDue = true;
      this.fetching.wake();
    }, options);
    committer.on("idle", this.onIdle, this);
  }

  start(): Effect.Effect<void, never, Scope> {
    return Effect.gen({ self: this }, function* () {
      for (const loop of [this.fetching, this.listening, this.polling]) yield* loop.start();
      this.polling.wake();
    });
  }

  /** No transaction is under way, so the lane's room is what it seems. */
  private onIdle(): void {
    const { tasks, mayStart } = this.parts.dispatcher;
    if (!this.fetching.isIdle || this.room() === 0 || tasks.first() || !mayStart) return;
    if (tasks.horizon) this.fetching.wake();
    else if (this.listening.isIdle) this.listening.wake();
  }

  private async listen(): Promise<void> {
    if (this.mayHaveLostJob) {
      this.isPollDue = true;
    } else {
      // It may be removed just before a failure.
      this.mayHaveLostJob = true;
      const inbox = inboxFor(this.parts.settings.executors.map(({ type }) => type));
      this.jobs.add(taskTopic(await this.queue.take(inbox).catch((error) => Promise.reject(queueFailed(error)))));
    }
    this.mayHaveLostJob = false;
    this.fetching.wake();
  }

  private async fetch(): Promise<void> {
    const jobs = [...this.jobs];
    const { isPollDue } = this;
    this.jobs.clear();
    this.isPollDue = false;
    await this.takeIn(jobs, isPollDue).catch((error: unknown) => {
      for (const topic of jobs) this.jobs.add(topic);
      this.isPollDue = true;
      throw error;
    });
  }

  private async takeIn(jobs: readonly string[], isPoll: boolean): Promise<void> {
    const { agenda, committer, poster } = this.parts;
    const { tasks: lane, mayStart } = this.parts.dispatcher;
    const topics = isPoll || lane.leftDuringRead ? lane.topics : [...new Set([...this.backlog, ...jobs])];
    lane.leftDuringRead = undefined;
    const count = mayStart ? Math.min(Math.max(this.room(), isPoll ? RUNS_WHEN_FULL : 0), MOST_RUNS_AT_ONCE) : 0;
    const window = Math.min(count * this.spread(), MOST_ROWS);
    const limit = window + 1 + committer.residents.countFailing();
    const pages = await Promise.all(
      topics.map(async (topic) => (await agenda.read(topic, limit)).map((row): Candidate => ({ ...row, topic }))),
    );

    const candidates = pages.flat().filter(({ id, seq, topic }) => {
      const run = committer.residents.find(id);
      return !run || (run.failures === 0 && (!run.state || run.seq < seq || jobs.includes(topic)));
    });
    const chosen = this.choose(candidates, count, window);
    const left = [...candidates.filter((row) => !chosen.has(row)), ...pages.flatMap((page) => page[limit - 1] ?? [])];
    this.backlog = [...new Set(left.map(({ topic }) => topic))];
    for (const topic of jobs) if (this.backlog.includes(topic)) poster.post(topic);

    await Promise.all(
      [...chosen].map(({ id, topic }) => {
        if (jobs.includes(topic)) poster.owe(committer.residents.obtain(id));
        return committer.visit(id);
      }),
    );
    // What is left holds back only tasks of a lower priority, so that a run's successors stay where it is in memory.
    const best = left.reduce<Candidate | undefined>(earlierOf, undefined);
    lane.horizon = earlierOf(best && { rank: best.rank, id: AFTER_EVERY_ID }, lane.leftDuringRead);
  }

  /** A run whose task has just ended will most likely want that place for its next. */
  private room(): number {
    return Math.max(this.parts.dispatcher.tasks.room - this.parts.committer.dueCount, 0);
  }

  /** How many rows to choose each run from. */
  private spread(): number {
    const { clock } = this.parts.settings;
    const isBrisk = clock.now() - this.fetchedAt < BRISK_MS;
    this.fetchedAt = clock.now();
    return isBrisk ? 1 + 3 * this.parts.leases.otherCount : 1;
  }

  /** By priority, and at random among the oldest, so that workers which read the same rows seldom load the same run. */
  private choose(candidates: Candidate[], count: number, window: number): Set<Candidate> {
    const { clock } = this.parts.settings;
    const front = candidates.sort(compareStandings).slice(0, window);
    const lots = front.map((row) => ({ row, lot: front.length > count ? clock.random() : 0 }));
    lots.sort((a, b) => a.row.rank - b.row.rank || a.lot - b.lot);
    return new Set(lots.slice(0, count).map(({ row }) => row));
  }
}
