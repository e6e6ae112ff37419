import { AsyncResource } from "node:async_hooks";
import { EventEmitter } from "eventemitter3";
import { FredicaError } from "../../model/errors";
import { hasEnded } from "../../model/run";
import type { RunState } from "../../scheduler/run-state";
import { TIME_SLICE_MS } from "../ports/clock";
import { engineStopped } from "../ports/guarded-store";
import type { Settings } from "../ports/settings";
import type { DocumentWrite, RunNews, StoreConnection, Write } from "../ports/store";
import { type RunLoader, runNotFound } from "../records/runs/run-loader";
import type { EventHub } from "./event-hub";
import type { Caller, Opening, Order } from "./order";
import { Outage } from "./outage";
import type { ResidentRun } from "./resident-run";
import { Residents } from "./residents";
import type { SealedUpdate } from "./run-update";
import type { TaskStarter } from "./task-starter";
import type { Tracing } from "./tracing";

const MOST_RUNS_IN_A_BATCH = 256;
const LONGEST_BACKOFF_MS = 2000;
const SET_ASIDE_MS = 600_000;

/** What the committer announces to the parts above it. */
interface CommitEvents {
  /** The run is locked and up to date, and its orders come next. `hadNews` if another process had changed it. */
  locked: [run: ResidentRun, hadNews: boolean];
  stored: [run: ResidentRun, update: SealedUpdate];
  /** A write that seemed to fail was stored after all. */
  confirmed: [run: ResidentRun];
  /** These are about to be left in the store. */
  evicted: [runs: readonly ResidentRun[]];
  /** It is no longer in the store. */
  deleted: [run: ResidentRun];
  unloaded: [run: ResidentRun];
  /** A run must be looked at by this time, in Unix milliseconds. */
  timer: [dueMs: number];
  /** No transaction is under way, and tasks may have ended. */
  idle: [];
}

export interface CommitterParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly loader: RunLoader;
  readonly hub: EventHub;
  readonly tracing: Tracing;
}

/**
 * The only writer of runs in a process. It gathers the orders of many runs into one transaction, lets tasks start in
 * the same one, and only after the commit answers callers and tells listeners.
 */
export class Committer extends EventEmitter<CommitEvents> {
  readonly residents: Residents;
  private starter: TaskStarter | undefined = undefined;
  private readonly outage: Outage;
  private readonly due = new Set<ResidentRun>();
  private readonly dismissed = new Set<ResidentRun>();
  private readonly backoffs = new Set<() => void>();
  private phase: "idle" | "scheduled" | "committing" | "closed" = "idle";
  // One commit serves many callers, so none of their AsyncLocalStorage contexts may reach the executors that it starts.
  private readonly context = new AsyncResource("FredicaCommit");
  private readonly commitApart = (): void => this.context.runInAsyncScope(this.commit, this);

  constructor(private readonly parts: CommitterParts) {
    super();
    this.residents = new Residents(parts.settings);
    this.outage = new Outage(parts.settings.clock, () => this.wake());
  }

  /** Everything that was asked of it is stored. */
  get isDrained(): boolean {
    return this.phase !== "committing" && ![...this.residents.all()].some((run) => run.hasOrders);
  }

  /** How many runs wait for the next transaction. */
  get dueCount(): number {
    return this.due.size;
  }

  /** Without one, it keeps no run in memory longer than its orders take. */
  startTasksWith(starter: TaskStarter): void {
    this.starter = starter;
  }

  /** Stores a new run. Throws if the run cannot be made. */
  create(opening: Opening, caller: Caller): void {
    const step = opening();
    const { id } = step.state.header;
    this.residents.obtain(id).begin(opening, step);
    this.submit(id, { apply: () => {}, caller });
  }

  submit(id: string, order: Order): void {
    if (this.phase === "closed") {
      order.caller?.reject(engineStopped());
      order.onDropped?.(engineStopped());
      return;
    }
    const run = this.residents.obtain(id);
    run.add(order);
    void this.attendTo(run);
  }

  /** Brings a run up to date and lets it advance. The promise, if any, resolves when a first try to load it is over. */
  visit(id: string): Promise<void> | undefined {
    return this.phase === "closed" ? undefined : this.attendTo(this.residents.obtain(id));
  }

  /** Another process has moved on with a run. Loading it in pages, if it is needed again, beats catching up under the lock. */
  dismiss(run: ResidentRun): void {
    this.dismissed.add(run);
    if (this.phase === "committing") return;
    this.trim();
    this.wake();
  }

  /** Schedules a transaction, if there is anything for one to do. */
  readonly wake = (): void => {
    if (this.phase !== "idle" || (this.outage.isPausing && !this.hasCallerWaiting())) return;
    this.emit("idle");
    if (this.due.size === 0 && !this.starter?.canStartTask) return;
    this.phase = "scheduled";
    this.parts.settings.clock.soon(this.commitApart);
  };

  close(): void {
    this.phase = "closed";
    this.outage.end();
    for (const cancel of this.backoffs) cancel();
    for (const run of this.residents.all()) run.dropOrders(engineStopped());
  }

  private hasCallerWaiting(): boolean {
    for (const run of this.due) if (run.hasCaller) return true;
    return false;
  }

  private attendTo(run: ResidentRun): Promise<void> | undefined {
    if (run.isSuspended) return undefined;
    if (!run.state) return this.load(run);
    this.due.add(run);
    this.wake();
    return undefined;
  }

  private async load(run: ResidentRun): Promise<void> {
    try {
      await run.load(this.parts.loader);
    } catch (error) {
      if (error instanceof FredicaError && error.code === "limit_exceeded") this.setAside(run, error);
      else this.retryLater(run, error);
      return;
    }
    if (!run.state) {
      this.forget(run);
      return;
    }
    this.residents.reweigh(run);
    this.starter?.offer(run);
    void this.visit(run.id);
  }

  private commit(): void {
    if (this.phase === "closed") return;
    this.phase = "committing";
    const batch = this.nextBatch();
    const known = batch.filter((run) => !run.isNew).map(({ id, seq }) => ({ id, seq }));
    const contested = contestedLocksOf(batch);
    const byLock = (versions: readonly number[]) => new Map(contested?.map(({ id }, at) => [id, versions[at] ?? 0]));
    this.parts.store
      .transact(known, (news, versions) => this.decide(batch, news, versions && byLock(versions)), contested)
      .then(
        (accepted) => this.onStored(batch, accepted),
        (error: unknown) => this.onFailed(batch, error),
      )
      .catch(this.parts.hub.report)
      .then(this.rest);
  }

  private readonly rest = (): void => {
    if (this.phase === "closed") return;
    this.phase = "idle";
    this.trim();
    this.wake();
  };

  private nextBatch(): ResidentRun[] {
    const batch: ResidentRun[] = [];
    for (const run of this.due) {
      if (batch.length === MOST_RUNS_IN_A_BATCH || (run.failures > 0 && batch.length > 0)) break;
      batch.push(run);
      if (run.failures > 0) break;
    }
    if (batch.length === this.due.size) this.due.clear();
    else for (const run of batch) this.due.delete(run);
    if (batch[0]?.failures || !this.starter) return batch;
    const inLine = this.starter.nextInLine(MOST_RUNS_IN_A_BATCH).filter((run) => run.failures === 0);
    return inLine.length === 0 ? batch : [...new Set([...batch, ...inLine])];
  }

  /** Runs inside the transaction, with the batch's runs locked. */
  private decide(batch: readonly ResidentRun[], news: RunNews, lockVersions: Map<string, number> | undefined): Write[] {
    const { clock } = this.parts.settings;
    let now = clock.now();
    const deadline = now + TIME_SLICE_MS;
    for (const run of batch) {
      if (now > deadline || (this.residents.isFull && run !== batch[0])) {
        this.due.add(run);
        continue;
      }
      const events = news.get(run.id);
      if (events === null) {
        this.forget(run);
        continue;
      }
      if (events) run.catchUp(events);
      this.settleUnconfirmed(run);
      this.emit("locked", run, events !== undefined);
      run.beginUpdate(now, this.residents.roomFor(run, this.starter)).carryOutOrders();
      this.residents.reweigh(run);
      this.starter?.offer(run);
      now = clock.now();
    }
    this.starter?.startTasks(lockVersions);

    const writes: Write[] = [];
    for (const run of batch) {
      const write = run.seal();
      if (write) writes.push(write);
    }
    return writes;
  }

  private settleUnconfirmed(run: ResidentRun): void {
    const events = run.settleUnconfirmed();
    if (!events) return;
    const state = run.state as RunState;
    this.emit("confirmed", run);
    // Listeners are the host's code, which must not run while the store is locked.
    this.parts.settings.clock.soon(() => this.parts.hub.committed(state, events));
  }

  private onStored(batch: readonly ResidentRun[], accepted: boolean[]): void {
    if (this.phase === "closed") return;
    if (accepted.length > 0) this.outage.end();
    let position = 0;
    for (const run of batch) {
      const update = run.sealed;
      if (!update) continue;
      try {
        if (!update.write || accepted[position++]) this.finish(run, update);
        else this.startOver(run);
      } catch (error) {
        this.retryLater(run, error);
      }
    }
  }

  private finish(run: ResidentRun, update: SealedUpdate): void {
    const { hub, loader, tracing, settings } = this.parts;
    const { events, dueMs } = update;
    const state = run.state as RunState;
    run.onStored(update);
    hub.committed(state, events);
    const isOver = hasEnded(state.status);
    if (isOver && !run.hasOrders) loader.keepEnded(state, run.seq);
    hub.advanced(state, run.seq);
    if (isOver && events.some(({ node }) => node === null)) tracing.ended(state);
    this.emit("stored", run, update);

    if (run.hasOrders || (dueMs === 0 && state.header.owner === settings.owner)) this.due.add(run);
    else if (isOver || !this.starter || (run.isForeign && this.isIdle(run))) this.drop(run);
    else if (dueMs !== undefined && !run.isForeign) this.emit("timer", dueMs);
  }

  private startOver(run: ResidentRun): void {
    run.onRefused();
    if (run.isNew) {
      this.drop(run);
      return;
    }
    this.unload(run);
    void this.visit(run.id);
  }

  private onFailed(batch: readonly ResidentRun[], error: unknown): void {
    if (batch.length === 0) this.parts.hub.report(error);
    if (this.phase === "closed") return;
    for (const run of batch) if (this.residents.find(run.id) === run) this.retryLater(run, error);
    this.outage.noteFailure(batch.length === 1 ? batch[0]?.id : undefined);
  }

  /** The first retry comes at once and alone, which is all that a passing fault or a bad neighbour needs. */
  private retryLater(run: ResidentRun, error: unknown): void {
    if (this.phase === "closed") return;
    run.onFailed();
    this.unload(run);
    if (run.failures > 1 && !run.rejectCalls(error)) this.parts.hub.report(error);
    this.after(Math.min(10 * (2 ** (run.failures - 1) - 1), LONGEST_BACKOFF_MS), () => {
      run.resume();
      void this.visit(run.id);
    });
  }

  /** It is too large for this process, and stays in the store as it is. */
  private setAside(run: ResidentRun, error: Error): void {
    if (this.phase === "closed") return;
    run.setAside(error);
    this.parts.hub.report(error);
    this.after(SET_ASIDE_MS, () => this.drop(run));
  }

  private after(delayMs: number, callback: () => void): void {
    const cancel = this.parts.settings.clock.after(delayMs, () => {
      this.backoffs.delete(cancel);
      callback();
    });
    this.backoffs.add(cancel);
  }

  private isIdle(run: ResidentRun): boolean {
    return !run.hasOrders && run.failures === 0 && !run.isSuspended && !this.starter?.hasAttempts(run);
  }

  private readonly mayGo = (run: ResidentRun): boolean =>
    this.isIdle(run) && (!this.due.has(run) || this.residents.isFull) && this.residents.find(run.id) === run;

  /** Leaves dismissed and surplus runs in the store. No transaction may be under way. */
  private trim(): void {
    if (this.dismissed.size > 0) {
      this.evict([...this.dismissed].filter(this.mayGo));
      this.dismissed.clear();
    }
    if (this.residents.needsTrim) this.evict(this.residents.surplus(this.mayGo, this.starter));
  }

  private evict(runs: readonly ResidentRun[]): void {
    if (runs.length > 0) this.emit("evicted", runs);
    if (runs.some((run) => this.due.has(run))) this.emit("timer", 0);
    for (const run of runs) this.drop(run);
  }

  private forget(run: ResidentRun): void {
    run.dropOrders(runNotFound(run.id));
    this.emit("deleted", run);
    this.drop(run);
  }

  private drop(run: ResidentRun): void {
    this.unload(run);
    this.residents.remove(run);
  }

  private unload(run: ResidentRun): void {
    this.due.delete(run);
    run.unload();
    this.residents.reweigh(run);
    this.emit("unloaded", run);
  }
}

function contestedLocksOf(batch: readonly ResidentRun[]): Pick<DocumentWrite, "collection" | "id">[] | undefined {
  if (!batch.some((run) => run.contestedLocks)) return undefined;
  const locks = batch.flatMap((run) => [...(run.contestedLocks?.values() ?? [])]);
  return [...new Map(locks.map(({ collection, id }) => [id, { collection, id }])).values()];
}
