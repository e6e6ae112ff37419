import { hasEnded } from "../../model/run";
import { TIMER_TOPIC } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import { IDLE_BYTES } from "../commit/residents";
import { compareOffers, earlierOf, type Lane, type Standing } from "../execution/lane";
import { type CancelTimer, type Clock, nextTurn } from "../ports/clock";
import type { AgendaRow, RunHead, StoreConnection } from "../ports/store";

const PAGE_SIZE = 128;
const HEADS_AT_ONCE = 1000;
const RETRY_MS = 250;
/** Lets a page of due runs be committed, so that the next read gives other runs. */
const NEXT_PAGE_MS = 5;

/** A run that workers pass to and fro must not be loaded whole for each step, and catching up on a little is cheap. */
const isWorthKeeping = (seq: number, head: RunHead): boolean => !hasEnded(head.status) && head.seq - seq <= seq / 4;
const isHungry = (lane: Lane): boolean => lane.isHungry;

export interface ScoutParts {
  readonly store: StoreConnection;
  readonly clock: Clock;
  readonly hub: EventHub;
  readonly committer: Committer;
  /** The lanes that it fills: none in a process that only starts and reads runs, and with a queue only conditions. */
  readonly lanes: readonly Lane[];
  mayStart(): boolean;
}

/**
 * Reads the store for what this process cannot know from its own commits: what other processes did to the runs that it
 * follows, and work that is not in memory. It reads only when there is a reason to.
 */
export class Scout {
  /** The runs whose heads must be read. A timer or a hungry lane is no reason to read any. */
  private doubted: "followed" | "all" | undefined = undefined;
  private isWanted = false;
  private isLooking = false;
  private isBackingOff = false;
  private isStopped = false;
  private alarm: { readonly dueMs: number; readonly cancel: CancelTimer } | undefined = undefined;

  constructor(private readonly parts: ScoutParts) {}

  /** Another process may have changed any run. */
  readonly hearOfChange = (): void => {
    this.doubted ??= "followed";
    this.look();
  };

  /** Also looks at the runs that only sit in memory, which another process may have finished. */
  readonly review = (): void => {
    this.doubted = "all";
    this.look();
  };

  /** Looks for a lane that has run dry, unless it is looking already: it is asked again after each look. */
  feedLanes(): void {
    const { lanes, mayStart } = this.parts;
    if (!this.isLooking && !this.isBackingOff && lanes.some(isHungry) && mayStart()) this.look();
  }

  readonly lookAt = (dueMs: number): void => {
    if (this.isStopped || (this.alarm && this.alarm.dueMs <= dueMs)) return;
    const { clock } = this.parts;
    this.alarm?.cancel();
    const cancel = clock.after(dueMs - clock.now(), () => {
      this.alarm = undefined;
      this.look();
    });
    this.alarm = { dueMs, cancel };
  };

  /** A read has failed. */
  lookAgain(error: unknown): void {
    this.doubted ??= "followed";
    this.lookAt(this.parts.clock.now() + RETRY_MS);
    if (!this.isStopped) this.parts.hub.report(error);
  }

  stop(): void {
    this.isStopped = true;
    this.alarm?.cancel();
  }

  private look(): void {
    this.isWanted = true;
    if (this.isLooking || this.isStopped) return;
    this.isLooking = true;
    this.parts.clock.soon(this.lookNow);
  }

  private readonly lookNow = async (): Promise<void> => {
    const { lanes, committer } = this.parts;
    this.isWanted = false;
    this.isBackingOff = false;
    try {
      // Side by side, so that a distant store is waited for once.
      const looks = [this.doubted && this.checkHeads(), lanes.length > 0 && this.checkTimers()];
      for (const look of await Promise.allSettled([...looks, ...lanes.map((lane) => this.refill(lane))])) {
        if (look.status === "rejected") throw look.reason;
      }
    } catch (error) {
      this.isBackingOff = true;
      this.lookAgain(error);
    }
    this.isLooking = false;
    if (this.isWanted) this.look();
    committer.wake();
  };

  private async checkHeads(): Promise<void> {
    const { store, hub, committer, clock } = this.parts;
    const wanted = new Set(hub.watchedRuns());
    for (const run of committer.residents.all()) {
      if (run.attempts.size > 0 || (this.doubted === "all" && run.seq > 0)) wanted.add(run.id);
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
        if (run.attempts.size > 0) void committer.visit(id);
        else if (!head || !isWorthKeeping(run.seq, head)) committer.evict(run);
      }
      if (left.length > 0) await nextTurn(clock);
    }
  }

  private async checkTimers(): Promise<void> {
    const { store, clock, committer } = this.parts;
    const limit = this.pageSize();
    const rows = await store.readAgenda(TIMER_TOPIC, limit);
    for (const { id, rank: dueMs } of rows) {
      if (dueMs > clock.now()) {
        this.lookAt(dueMs);
        return;
      }
      await committer.visit(id);
    }
    if (rows.length === limit) this.lookAt(clock.now() + NEXT_PAGE_MS);
  }

  /** Brings the runs that are next in a lane into memory, and notes how far into the line that reaches. */
  private async refill(lane: Lane): Promise<void> {
    const { store, committer } = this.parts;
    const limit = this.pageSize();
    const rows: AgendaRow[] = [];
    let horizon: Standing | undefined;
    lane.leftDuringRead = undefined;
    for (const page of await Promise.all(lane.topics.map((topic) => store.readAgenda(topic, limit)))) {
      rows.push(...page);
      if (page.length === limit) horizon = earlierOf<Standing>(horizon, page.at(-1));
    }

    let loadedBytes = 0;
    for (const row of rows.sort(compareOffers)) {
      if (horizon && compareOffers(row, horizon) > 0) break;
      const resident = committer.residents.find(row.id);
      if (resident?.state && resident.seq >= row.seq) continue;
      await committer.visit(row.id);
      loadedBytes += resident ? 0 : (committer.residents.find(row.id)?.weight ?? 0);
      if (loadedBytes > IDLE_BYTES / 2) horizon = row;
    }
    lane.horizon = earlierOf(horizon, lane.leftDuringRead);
  }

  private pageSize(): number {
    return PAGE_SIZE + this.parts.committer.residents.countFailing();
  }
}
