import { taskTopic } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import { compareOffers, earlierOf, type Lane } from "../execution/lane";
import type { CancelTimer, Clock } from "../ports/clock";
import type { QueueConnection } from "../ports/queue";
import type { AgendaRow, StoreConnection } from "../ports/store";
import { type JobPoster, QUEUE_RETRY_MS, queueFailed } from "./job-poster";

const MOST_RUNS_AT_ONCE = 128;
const MOST_ROWS = 512;
/** A worker with no room takes in this many at each poll, so that older runs are not kept waiting by its own. */
const RUNS_WHEN_FULL = 8;
/** Fetches this close together are likely to meet another worker's. */
const BRISK_MS = 100;
const RETRY_MS = 250;
const AFTER_EVERY_ID = "\uffff";

export interface CourierParts {
  readonly store: StoreConnection;
  /** Its own, which it closes. */
  readonly queue: QueueConnection;
  readonly poster: JobPoster;
  readonly committer: Committer;
  readonly clock: Clock;
  readonly lane: Lane;
  readonly inbox: string;
  readonly pollMs: number;
  mayStart(): boolean;
  otherWorkers(): number;
  report(error: unknown): void;
}

interface Candidate extends AgendaRow {
  readonly topic: string;
}

/**
 * Brings tasks to a worker that has a queue. Idle, it waits for a job, and then fetches only as many runs as it has room
 * for. If that leaves any, it posts the job again for the next worker, and goes on fetching by itself as it gets room.
 */
export class Courier {
  /** The topics that had more in the store than the last fetch took. */
  private backlog: readonly string[] = [];
  private readonly jobs = new Set<string>();
  private isPollDue = false;
  private isFetching = false;
  private isListening = false;
  private fetchedAt = Number.NEGATIVE_INFINITY;
  private readonly timers = new Set<CancelTimer>();
  private isStopped = false;

  constructor(private readonly parts: CourierParts) {}

  /** Looks in the store now, and from then on at each interval. */
  readonly poll = (): void => {
    this.after(this.parts.pollMs, this.poll);
    this.isPollDue = true;
    this.fetch();
  };

  /** No transaction is under way, so the lane's room is what it seems. */
  advance(): void {
    const { lane, mayStart } = this.parts;
    if (this.isStopped || this.isFetching || this.room() === 0 || lane.first() || !mayStart()) return;
    if (lane.horizon) this.fetch();
    else if (!this.isListening) void this.listen();
  }

  /** A job may be lost as the connection closes, and a backlog has none out, so one is posted for every type. */
  async stop(): Promise<void> {
    const { queue, lane, poster, report } = this.parts;
    this.isStopped = true;
    for (const cancel of this.timers) cancel();
    await queue.close().catch(report);
    for (const topic of lane.topics) poster.post(topic);
  }

  private async listen(): Promise<void> {
    const { queue, inbox, report } = this.parts;
    this.isListening = true;
    try {
      this.jobs.add(taskTopic(await queue.take(inbox)));
      this.isListening = false;
      this.fetch();
    } catch (error) {
      if (!this.isStopped) report(queueFailed(error));
      this.after(QUEUE_RETRY_MS, () => {
        this.isListening = false;
        // The job may have been removed before the failure.
        this.isPollDue = true;
        this.fetch();
      });
    }
  }

  private fetch(): void {
    if (this.isFetching || this.isStopped) return;
    const { committer, report } = this.parts;
    const jobs = [...this.jobs];
    const { isPollDue } = this;
    this.jobs.clear();
    this.isPollDue = false;
    this.isFetching = true;
    const goOn = (): void => {
      this.isFetching = false;
      if (this.jobs.size > 0 || this.isPollDue) this.fetch();
      committer.wake();
    };
    this.takeIn(jobs, isPollDue).then(goOn, (error: unknown) => {
      for (const topic of jobs) this.jobs.add(topic);
      this.isPollDue = true;
      if (!this.isStopped) report(error);
      this.after(RETRY_MS, goOn);
    });
  }

  private async takeIn(jobs: readonly string[], isPoll: boolean): Promise<void> {
    const { store, committer, poster, lane, mayStart } = this.parts;
    const topics = isPoll || lane.leftDuringRead ? lane.topics : [...new Set([...this.backlog, ...jobs])];
    lane.leftDuringRead = undefined;
    const count = mayStart() ? Math.min(Math.max(this.room(), isPoll ? RUNS_WHEN_FULL : 0), MOST_RUNS_AT_ONCE) : 0;
    const window = Math.min(count * this.spread(), MOST_ROWS);
    const limit = window + 1 + committer.residents.countFailing();
    const pages = await Promise.all(
      topics.map(async (topic) => (await store.readAgenda(topic, limit)).map((row): Candidate => ({ ...row, topic }))),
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
        if (jobs.includes(topic)) committer.residents.obtain(id).owesJobs = true;
        return committer.visit(id);
      }),
    );
    // What is left holds back only tasks of a lower priority, so that a run's successors stay where it is in memory.
    const best = left.reduce<Candidate | undefined>(earlierOf, undefined);
    lane.horizon = earlierOf(best && { rank: best.rank, id: AFTER_EVERY_ID }, lane.leftDuringRead);
  }

  /** A run whose task has just ended will most likely want that place for its next. */
  private room(): number {
    return Math.max(this.parts.lane.room - this.parts.committer.dueCount, 0);
  }

  /** How many rows to choose each run from. */
  private spread(): number {
    const { clock, otherWorkers } = this.parts;
    const isBrisk = clock.now() - this.fetchedAt < BRISK_MS;
    this.fetchedAt = clock.now();
    return isBrisk ? 1 + 3 * otherWorkers() : 1;
  }

  /** By priority, and at random among the oldest, so that workers which read the same rows seldom load the same run. */
  private choose(candidates: Candidate[], count: number, window: number): Set<Candidate> {
    const { clock } = this.parts;
    const front = candidates.sort(compareOffers).slice(0, window);
    const lots = front.map((row) => ({ row, lot: front.length > count ? clock.random() : 0 }));
    lots.sort((a, b) => a.row.rank - b.row.rank || a.lot - b.lot);
    return new Set(lots.slice(0, count).map(({ row }) => row));
  }

  private after(delayMs: number, callback: () => void): void {
    if (this.isStopped) return;
    const cancel = this.parts.clock.after(delayMs, () => {
      this.timers.delete(cancel);
      callback();
    });
    this.timers.add(cancel);
  }
}
