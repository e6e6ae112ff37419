import { AsyncResource } from "node:async_hooks";
import { hasEnded } from "../../model/run";
import type { RunState } from "../../scheduler/run-state";
import { CONDITION_TOPIC } from "../../scheduler/topics";
import type { Settings } from "../api/options";
import type { Dispatcher } from "../execution/dispatcher";
import { TIME_SLICE_MS } from "../ports/clock";
import { engineStopped } from "../ports/guarded-store";
import type { RunNews, StoreConnection, Write } from "../ports/store";
import { LOCKS } from "../records/resource-reading";
import { replay } from "../records/runs/run-codec";
import { type RunLoader, runNotFound } from "../records/runs/run-loader";
import type { Opening } from "../services/runs/run-opener";
import type { EventHub } from "./event-hub";
import { Outage } from "./outage";
import { confirm, type Order, type ResidentRun } from "./resident-run";
import { Residents } from "./residents";
import { Turn } from "./run-update";
import type { Tracing } from "./tracing";
import { Doubt } from "./unconfirmed-write";

const MOST_RUNS_IN_A_BATCH = 256;
const LONGEST_BACKOFF_MS = 2000;

function readyTopicsOf({ agenda }: RunState): string[] {
  return agenda.ready.flatMap(({ topic, size }) => (size > 0 && topic !== CONDITION_TOPIC ? [topic] : []));
}

function contestedLocksOf(batch: readonly ResidentRun[]): { collection: string; id: string }[] | undefined {
  if (!batch.some((run) => run.contestedLocks)) return undefined;
  return [...new Set(batch.flatMap((run) => [...(run.contestedLocks ?? [])]))].map((id) => ({ collection: LOCKS, id }));
}

export interface CommitterParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly loader: RunLoader;
  readonly hub: EventHub;
  readonly dispatcher: Dispatcher;
  readonly tracing: Tracing;
  /** A run must be looked at by this time, in Unix milliseconds. */
  onTimer(dueMs: number): void;
  /** No transaction is under way, and tasks may have ended. */
  onIdle(): void;
  /** With a queue: a run has come to have ready tasks, and this process has not started them all. */
  readonly onLeftOver: ((topic: string) => void) | undefined;
}

/**
 * The only writer of runs in a process. It gathers the orders of many runs into one transaction, lets the dispatcher
 * start tasks in the same one, and only after the commit answers callers, tells listeners and calls executors.
 */
export class Committer {
  readonly residents: Residents;
  private readonly outage: Outage;
  private readonly due = new Set<ResidentRun>();
  private readonly backoffs = new Set<() => void>();
  private phase: "idle" | "scheduled" | "committing" | "closed" = "idle";

  constructor(private readonly parts: CommitterParts) {
    this.residents = new Residents(parts.dispatcher);
    this.outage = new Outage(parts.settings.clock, this.wake);
  }

  /** Everything that was asked of it is stored. */
  get isDrained(): boolean {
    if (this.phase === "committing") return false;
    for (const run of this.residents.all()) if (run.orders.length > 0) return false;
    return true;
  }

  /** How many runs wait for the next transaction. */
  get dueCount(): number {
    return this.due.size;
  }

  /** Stores a new run. Throws if the run cannot be made. */
  create(opening: Opening, caller: NonNullable<Order["caller"]>): void {
    const step = opening();
    const { id } = step.state.header;
    this.residents.obtain(id).begin(opening, step);
    this.submit(id, { apply: () => {}, caller });
  }

  submit(id: string, order: Order): void {
    if (this.phase === "closed") {
      order.caller?.reject(engineStopped());
      return;
    }
    const run = this.residents.obtain(id);
    run.orders.push(order);
    void this.attendTo(run);
  }

  /** Brings a run up to date and lets it advance. The promise, if any, resolves when a first try to load it is over. */
  visit(id: string): Promise<void> | undefined {
    return this.phase === "closed" ? undefined : this.attendTo(this.residents.obtain(id));
  }

  private attendTo(run: ResidentRun): Promise<void> | undefined {
    if (run.isSuspended) return undefined;
    if (!run.state) return this.load(run);
    this.due.add(run);
    this.wake();
    return undefined;
  }

  /** Another process has moved on with a run. Loading it in pages, if it is needed again, beats catching up under the lock. */
  evict(run: ResidentRun): void {
    this.residents.dismiss(run);
    if (this.phase === "committing") return;
    this.residents.trim(this.due);
    this.wake();
  }

  /** Schedules a transaction, if there is anything for one to do. */
  readonly wake = (): void => {
    const { dispatcher, settings, onIdle } = this.parts;
    if (this.phase !== "idle" || (this.outage.isPausing && !this.hasCallerWaiting())) return;
    onIdle();
    dispatcher.surveyResources();
    if (this.due.size === 0 && !dispatcher.canStartTask) return;
    this.phase = "scheduled";
    settings.clock.soon(this.commitApart);
  };

  close(): void {
    this.phase = "closed";
    this.outage.end();
    for (const cancel of this.backoffs) cancel();
    for (const run of this.residents.all()) run.rejectCalls(engineStopped());
  }

  private hasCallerWaiting(): boolean {
    for (const run of this.due) if (run.orders.some(({ caller }) => caller)) return true;
    return false;
  }

  private async load(run: ResidentRun): Promise<void> {
    run.isSuspended = true;
    try {
      const { loader, settings } = this.parts;
      const state = await loader.load(run.id, { onEvents: (events) => run.absorb(events) });
      if (state && settings.worksOn) run.isForeign = !(await settings.worksOn(run.id));
      run.state = state;
      if (!run.state && run.opening) run.begin(run.opening, run.opening());
      run.isSuspended = false;
    } catch (error) {
      this.retryLater(run, error);
      return;
    }
    if (!run.state) {
      this.forget(run);
      return;
    }
    this.residents.reweigh(run);
    this.parts.dispatcher.offer(run);
    void this.visit(run.id);
  }

  // One commit serves many callers, so none of their AsyncLocalStorage contexts may reach the executors that it starts.
  private readonly context = new AsyncResource("FredicaCommit");
  private readonly commitApart = (): void => this.context.runInAsyncScope(this.commit, this);

  private commit(): void {
    if (this.phase === "closed") return;
    this.phase = "committing";
    const batch = this.nextBatch();
    const known = batch.filter((run) => !run.opening).map(({ id, seq }) => ({ id, seq }));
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
    this.residents.trim(this.due);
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
    if (batch[0]?.failures) return batch;
    const inLine = this.parts.dispatcher.nextInLine(MOST_RUNS_IN_A_BATCH).filter((run) => run.failures === 0);
    return inLine.length === 0 ? batch : [...new Set([...batch, ...inLine])];
  }

  /** Runs inside the transaction, with the batch's runs locked. */
  private decide(batch: readonly ResidentRun[], news: RunNews, lockVersions: Turn["lockVersions"]): Write[] {
    const { settings, dispatcher } = this.parts;
    let now = settings.clock.now();
    const deadline = now + TIME_SLICE_MS;
    for (const run of batch) {
      if (now > deadline) {
        this.due.add(run);
        continue;
      }
      const events = news.get(run.id);
      if (events === null) {
        this.forget(run);
        continue;
      }
      if (events) {
        for (const event of events) replay(run.state as RunState, event);
        run.absorb(events);
        dispatcher.hearOfNews(run);
      }
      if (run.doubt) this.resolveDoubt(run);
      run.turn = new Turn(run, settings.host, settings.clock, now);
      run.turn.lockVersions = lockVersions;
      if (this.parts.onLeftOver) run.turn.postedTopics = run.opening ? [] : readyTopicsOf(run.state as RunState);
      run.turn.carryOutOrders();
      dispatcher.offer(run);
      now = settings.clock.now();
    }
    dispatcher.startTasks();

    const writes: Write[] = [];
    for (const { turn } of batch) {
      turn?.seal();
      if (turn?.write) writes.push(turn.write);
    }
    return writes;
  }

  /** A transaction that failed and was stored all the same must not be made again. */
  private resolveDoubt(run: ResidentRun): void {
    const { doubt, state } = run;
    run.doubt = undefined;
    if (!doubt?.wasStored || !state) return;
    run.owesJobs = true;
    confirm(run.orders.splice(0, doubt.orderCount), state);
    // Listeners are the host's code, which must not run while the store is locked.
    this.parts.settings.clock.soon(() => this.parts.hub.committed(state, doubt.events));
  }

  private onStored(batch: readonly ResidentRun[], accepted: boolean[]): void {
    if (this.phase === "closed") return;
    if (accepted.length > 0) this.outage.end();
    let position = 0;
    for (const run of batch) {
      const { turn } = run;
      run.turn = undefined;
      if (!turn) continue;
      try {
        if (!turn.write || accepted[position++]) this.finish(turn);
        else this.startOver(turn);
      } catch (error) {
        this.retryLater(run, error);
      }
    }
  }

  private finish({
    run,
    step: { state },
    write,
    events,
    changes,
    agenda,
    dueMs,
    orderCount,
    postedTopics,
  }: Turn): void {
    const { hub, dispatcher, onTimer, onLeftOver } = this.parts;
    this.residents.reweigh(run);
    run.seq += events.length;
    run.failures = 0;
    run.opening = undefined;
    run.openingChanges = [];
    if (write?.run) run.storedAgenda = agenda;

    confirm(run.orders.splice(0, orderCount), state);
    hub.committed(state, events);
    const isOver = hasEnded(state.status);
    if (isOver && run.orders.length === 0) this.parts.loader.keepEnded(state, run.seq);
    hub.advanced(state, run.seq);
    if (events.length > 0 && isOver) this.parts.tracing.ended(state);
    dispatcher.follow(run, changes);
    if (postedTopics) {
      for (const topic of readyTopicsOf(state)) if (run.owesJobs || !postedTopics.includes(topic)) onLeftOver?.(topic);
      run.owesJobs = false;
    }

    if (run.orders.length > 0 || dueMs === 0) this.due.add(run);
    else if (isOver || dispatcher.lanes.length === 0 || (run.isForeign && run.isIdle)) this.drop(run);
    else if (dueMs !== undefined && !run.isForeign) onTimer(dueMs);
  }

  /** A document was refused. The callers try again, and the other orders are carried out without them. */
  private startOver({ run, locks }: Turn): void {
    for (const { id } of locks ?? []) run.contestedLocks = (run.contestedLocks ?? new Set()).add(id);
    for (const { caller } of run.takeCalls()) caller?.resolve(undefined);
    if (run.opening) {
      this.drop(run);
      return;
    }
    this.due.delete(run);
    run.unload();
    void this.visit(run.id);
  }

  private onFailed(batch: readonly ResidentRun[], error: unknown): void {
    for (const run of batch) {
      const { turn } = run;
      run.turn = undefined;
      if (turn?.write) run.doubt = new Doubt(turn.events, turn.orderCount);
      if (this.residents.find(run.id) === run) this.retryLater(run, error);
    }
    if (batch.length === 0) this.parts.hub.report(error);
    if (this.phase !== "closed") this.outage.noteFailure(batch.length === 1 ? batch[0]?.id : undefined);
  }

  /** The first retry comes at once and alone, which is all that a passing fault or a bad neighbour needs. */
  private retryLater(run: ResidentRun, error: unknown): void {
    if (this.phase === "closed") return;
    const { hub, settings } = this.parts;
    this.due.delete(run);
    run.unload();
    run.isSuspended = true;
    if (++run.failures > 1) {
      const hadCallers = run.rejectCalls(error);
      if (!hadCallers) hub.report(error);
      // A new run is not made again. If it was stored after all, the next load finds it; if not, it is forgotten.
      run.opening = undefined;
    }
    const cancel = settings.clock.after(Math.min(10 * (2 ** (run.failures - 1) - 1), LONGEST_BACKOFF_MS), () => {
      this.backoffs.delete(cancel);
      run.isSuspended = false;
      void this.visit(run.id);
    });
    this.backoffs.add(cancel);
  }

  /** The run is no longer in the store. */
  private forget(run: ResidentRun): void {
    run.rejectCalls(runNotFound(run.id));
    this.parts.dispatcher.abandon(run);
    this.drop(run);
  }

  private drop(run: ResidentRun): void {
    this.due.delete(run);
    this.residents.remove(run);
  }
}
