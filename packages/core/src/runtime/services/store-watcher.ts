import { hasEnded } from "../../model/run";
import { TIMER_TOPIC } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import { IDLE_BYTES } from "../commit/residents";
import { compareStandings, earlierOf, type Standing } from "../commit/task-starter";
import type { Dispatcher } from "../execution/dispatcher";
import type { Lane } from "../execution/lane";
import { nextTurn } from "../ports/clock";
import type { Settings } from "../ports/settings";
import type { AgendaRow, RunHead, StoreConnection } from "../ports/store";
import type { AgendaReader } from "../records/agenda-reader";
import { CrashGuard } from "./crash-guard";
import { Loop } from "./loop";

const PAGE_SIZE = 128;
const HEADS_AT_ONCE = 1000;
const RETRY_MS = 250;
/** Lets a page of due runs be committed, so that the next read gives other runs. */
const NEXT_PAGE_MS = 5;

/** A run that workers pass to and fro must not be loaded whole for each step, and catching up on a little is cheap. */
const isWorthKeeping = (seq: number, head: RunHead): boolean => !hasEnded(head.status) && head.seq - seq <= seq / 4;
const isHungry = (lane: Lane): boolean => lane.isHungry;

export interface StoreWatcherParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly agenda: AgendaReader;
  readonly hub: EventHub;
  readonly committer: Committer;
  readonly dispatcher: Dispatcher;
}

/**
 * Reads the store for what this process cannot know from its own commits: what other processes did to the runs that it
 * follows, and work that is not in memory. It reads only when there is a reason to.
 */
export class StoreWatcher {
  readonly loop: Loop;
  private readonly guard: CrashGuard;
  /** The lanes that it fills: none in a process that only starts and reads runs, and with a queue only conditions. */
  private readonly lanes: readonly Lane[];
  /** The runs whose heads must be read. A timer or a hungry lane is no reason to read any. */
  private doubted: "followed" | "all" | undefined = undefined;

  constructor(private readonly parts: StoreWatcherParts) {
    const { settings, hub, committer, dispatcher } = parts;
    const options = { clock: settings.clock, report: hub.report, retryMs: RETRY_MS, afterwards: committer.wake };
    this.loop = new Loop(() => this.look(), options);
    this.guard = new CrashGuard(parts);
    this.lanes = dispatcher.lanes.filter((lane) => !settings.queue || lane !== dispatcher.tasks);
    committer.on("timer", this.loop.wakeAt).on("idle", () => {
      if (this.loop.isIdle && this.lanes.some(isHungry) && dispatcher.mayStart) this.loop.wake();
    });
  }

  /** Another process may have changed any run. */
  hearOfChange(): void {
    this.doubted ??= "followed";
    this.loop.wake();
  }

  /** Also looks at the runs that only sit in memory, which another process may have finished. */
  review(): void {
    this.doubted = "all";
    this.loop.wake();
  }

  /** A follower's own read has failed. */
  lookAgain(error: unknown): void {
    this.doubted ??= "followed";
    this.loop.wakeAt(this.parts.settings.clock.now() + RETRY_MS);
    if (!this.loop.isStopped) this.parts.hub.report(error);
  }

  private async look(): Promise<void> {
    const { lanes } = this;
    // Side by side, so that a distant store is waited for once.
    const looks = [this.doubted && this.checkHeads(), lanes.length > 0 && this.checkTimers()];
    for (const look of await Promise.allSettled([...looks, ...lanes.map((lane) => this.refill(lane))])) {
      if (look.status === "fulfilled") continue;
      this.doubted ??= "followed";
      throw look.reason;
    }
  }

  private async checkHeads(): Promise<void> {
    const { store, hub, committer, dispatcher, settings } = this.parts;
    const wanted = new Set(hub.watchedRuns());
    for (const run of committer.residents.all()) {
      if (dispatcher.hasAttempts(run) || (this.doubted === "all" && run.seq > 0)) wanted.add(run.id);
    }
    this.doubted = undefined;
    for (const left = [...wanted]; left.length > 0; ) {
      const ids = left.splice(-HEADS_AT_ONCE);
      const heads = new Map((await store.readRunHeads(ids)).map((head) => [head.id, head]));
      for (const id of ids) {
        const head = heads.get(id);
        hub.changed(id, head);
        const run = committer.residents.find(id);
        if (!run || (head && head.seq <= run.seq)) continue;
        if (dispatcher.hasAttempts(run)) void committer.visit(id);
        else if (!head || !isWorthKeeping(run.seq, head)) committer.dismiss(run);
      }
      if (left.length > 0) await nextTurn(settings.clock);
    }
  }

  private async checkTimers(): Promise<void> {
    const { agenda, committer } = this.parts;
    const { clock } = this.parts.settings;
    const limit = this.pageSize();
    const rows = await agenda.read(TIMER_TOPIC, limit);
    for (const { id, rank: dueMs } of await this.guard.admit(rows)) {
      if (dueMs > clock.now()) {
        this.loop.wakeAt(dueMs);
        return;
      }
      await committer.visit(id);
      if (committer.residents.isFull) {
        this.loop.wakeAt(clock.now() + RETRY_MS);
        return;
      }
    }
    if (rows.length === limit) this.loop.wakeAt(clock.now() + NEXT_PAGE_MS);
  }

  /** Brings the runs that are next in a lane into memory, and notes how far into the line that reaches. */
  private async refill(lane: Lane): Promise<void> {
    const { agenda, committer, dispatcher } = this.parts;
    const limit = this.pageSize();
    const rows: AgendaRow[] = [];
    let horizon: Standing | undefined;
    lane.leftDuringRead = undefined;
    for (const page of await Promise.all(lane.topics.map((topic) => agenda.read(topic, limit)))) {
      rows.push(...page);
      if (page.length === limit) horizon = earlierOf<Standing>(horizon, page.at(-1));
    }

    let loadedBytes = 0;
    for (const row of rows.sort(compareStandings)) {
      if (horizon && compareStandings(row, horizon) > 0) break;
      const resident = committer.residents.find(row.id);
      if (resident?.state && resident.seq >= row.seq) continue;
      if (!dispatcher.awaitsMemory) await committer.visit(row.id);
      else horizon = row;
      loadedBytes += resident ? 0 : (committer.residents.find(row.id)?.weight ?? 0);
      if (loadedBytes > IDLE_BYTES / 2 || committer.residents.isFull) horizon = row;
    }
    lane.horizon = earlierOf(horizon, lane.leftDuringRead);
  }

  private pageSize(): number {
    return PAGE_SIZE + this.guard.setAsideCount + this.parts.committer.residents.countFailing();
  }
}
