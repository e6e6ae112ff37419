import { EventEmitter } from "eventemitter3";
import { permanentFailure } from "../../model/errors";
import type { NodeQueue } from "../../scheduler/agenda";
import { beginAttempt, isCurrent } from "../../scheduler/attempts";
import type { RunNode } from "../../scheduler/run-node";
import type { Change, RunState } from "../../scheduler/run-state";
import { CONDITION_TOPIC, taskTopic } from "../../scheduler/topics";
import type { ResidentRun } from "../commit/resident-run";
import type { RunUpdate } from "../commit/run-update";
import { earlierOf, type TaskStarter } from "../commit/task-starter";
import { TIME_SLICE_MS } from "../ports/clock";
import type { Executor } from "../ports/executor";
import { Attempt, type AttemptParts } from "./attempt";
import { isSimulated } from "./dry-run";
import { Lane, type Offer } from "./lane";
import type { OwnLease } from "./own-lease";
import type { LockVersions, ResourceGranter } from "./resource-granter";

/** Conditions have a lane of their own, so that a branch is not held up behind hour-long tasks. */
const CONDITIONS_AT_ONCE = 64;

const NO_NEWS_FOR_RESOURCES = new Set<Change["type"]>(["node.queued", "node.log", "node.usage"]);
/** How many runs, and how many tasks of each, one survey of resources looks ahead to. */
const SURVEYED_AHEAD = 16;

export interface DispatcherParts extends AttemptParts {
  readonly lease: OwnLease;
  readonly granter: ResourceGranter;
}

interface Route {
  readonly lane: Lane;
  /** Undefined for conditions. */
  readonly executor: Executor | undefined;
}

/** What this process does for one run. */
interface RunWork {
  /** By node path, from their start until their outcome is stored. */
  readonly attempts: Map<string, Attempt>;
  /** One place for each of the state's ready queues. */
  readonly offers: (Offer | undefined)[];
  /** Events came from the store, so these attempts must be compared with the state. */
  needsReconciling: boolean;
  /** The state may have attempts of this process on record that were never begun, as their commit seemed to fail. */
  mayHaveLostAttempts: boolean;
}

/** Chooses which ready tasks this process starts, and keeps its running attempts in line with what is stored. */
export class Dispatcher extends EventEmitter<{ resourcesChanged: [names: readonly string[]] }> implements TaskStarter {
  readonly lanes: readonly Lane[];
  /** The lane of all but conditions. */
  readonly tasks: Lane;
  private readonly routes = new Map<string, Route>();
  private readonly work = new Map<ResidentRun, RunWork>();
  private isOpen = true;

  constructor(private readonly parts: DispatcherParts) {
    super();
    const { settings, committer } = parts;
    const { executors, concurrency } = settings;
    const conditions = new Lane([CONDITION_TOPIC], CONDITIONS_AT_ONCE);
    const topics = executors.map(({ type }) => taskTopic(type));
    this.tasks = new Lane(topics, concurrency);
    this.lanes = concurrency === 0 ? [] : [conditions, this.tasks];
    committer.on("stored", this.follow, this).on("unloaded", this.onUnloaded, this);
    if (concurrency === 0) return;
    this.routes.set(CONDITION_TOPIC, { lane: conditions, executor: undefined });
    for (const executor of executors) this.routes.set(taskTopic(executor.type), { lane: this.tasks, executor });
    committer.startTasksWith(this);
    committer
      .on("locked", this.onLocked, this)
      .on("evicted", this.onEvicted, this)
      .on("deleted", this.onDeleted, this)
      .on("idle", this.surveyResources, this);
  }

  get canStartTask(): boolean {
    return (
      this.lanes.some((lane) => lane.room > 0 && lane.first()?.run.failures === 0 && !this.awaitsSurvey(lane)) &&
      this.mayStart
    );
  }

  get mayStart(): boolean {
    return this.isOpen && this.parts.lease.current !== undefined && !this.awaitsMemory;
  }

  /** Until a task ends, none starts, so a run that is loaded for its tasks would only be left in the store again. */
  get awaitsMemory(): boolean {
    return this.parts.committer.residents.isFull && !this.isQuiet;
  }

  /** No attempt's code is running, unless it has been given up on. */
  get isQuiet(): boolean {
    return this.lanes.every((lane) => lane.room === lane.capacity);
  }

  /** Starts no more. */
  close(): void {
    this.isOpen = false;
  }

  allAttempts(): Attempt[] {
    return [...this.work.values()].flatMap(({ attempts }) => [...attempts.values()]);
  }

  /** By node path. Undefined if the run has none in this process. */
  attemptsOf(runId: string): ReadonlyMap<string, Attempt> | undefined {
    const run = this.parts.committer.residents.find(runId);
    return run && this.hasAttempts(run) ? this.workOf(run).attempts : undefined;
  }

  hasAttempts(run: ResidentRun): boolean {
    return Boolean(this.work.get(run)?.attempts.size);
  }

  standingOf(run: ResidentRun): Offer | undefined {
    return this.work.get(run)?.offers.reduce<Offer | undefined>(earlierOf, undefined);
  }

  nextInLine(most: number): ResidentRun[] {
    return this.canStartTask ? this.lanes.flatMap((lane) => lane.nextInLine(most).map(({ run }) => run)) : [];
  }

  /** Puts attempts on record, in order, for as long as the next one's run is in this transaction. */
  startTasks(lockVersions: LockVersions): void {
    const lease = this.isOpen ? this.parts.lease.current : undefined;
    if (lease === undefined) return;
    const { clock } = this.parts.settings;
    const { residents } = this.parts.committer;
    // However full the memory is, one task may run, so that some run can end and free it.
    let mayOverfill = this.isQuiet;
    const deadline = clock.now() + TIME_SLICE_MS;
    for (const lane of this.lanes) {
      for (let room = lane.room, begun = 0; room > 0 && (++begun % 8 > 0 || clock.now() <= deadline); ) {
        const offer = lane.first();
        const update = offer?.run.update;
        if (!offer || !update || (residents.isFull && !mayOverfill)) break;
        mayOverfill = false;
        const hasStarted = this.startTask(update, offer.queue.first?.node as RunNode, lease, lockVersions);
        if (hasStarted === undefined) break;
        if (hasStarted) room--;
        update.advance();
        residents.reweigh(offer.run);
        this.offer(offer.run);
      }
    }
    this.parts.granter.forget();
  }

  /** Begins the attempts that were held back, now that there may be room or the lease is renewed. */
  beginHeld(): void {
    for (const lane of this.lanes) for (const attempt of lane.held) this.begin(lane, attempt);
  }

  private workOf(run: ResidentRun): RunWork {
    let work = this.work.get(run);
    if (!work) {
      work = { attempts: new Map(), offers: [], needsReconciling: false, mayHaveLostAttempts: !run.isNew };
      this.work.set(run, work);
    }
    return work;
  }

  /** Updates a run's place in each lane. It must follow every change of the run's state. */
  offer(run: ResidentRun): void {
    if (run.isForeign) return;
    const { ready } = (run.state as RunState).agenda;
    const { offers } = this.workOf(run);
    for (let place = 0; place < ready.length; place++) {
      const queue = ready[place] as NodeQueue;
      const rank = queue.first?.rank;
      if (rank === offers[place]?.rank) continue;
      const lane = rank === undefined ? undefined : this.routes.get(queue.topic)?.lane;
      const offer = lane && { rank: rank as number, id: run.id, run, queue, among: offers, place };
      offers[place] = offer;
      if (offer) lane.add(offer);
    }
  }

  /** False if the task was blocked or failed instead, and undefined if its resources must be surveyed first. */
  private startTask(update: RunUpdate, node: RunNode, lease: number, lockVersions: LockVersions): boolean | undefined {
    const { step } = update;
    const { executor } = this.routes.get(node.spec.topic) as Route;
    if (!executor || isSimulated(executor, step.state, node)) return beginAttempt(step, node, lease, "none");
    const resources = node.spec.resources && this.parts.granter.admit(update, node, lockVersions);
    if (typeof resources === "string") return resources === "refused" ? false : undefined;
    return beginAttempt(step, node, lease, executor.effects ?? "once", resources);
  }

  /** After a commit: starts the attempts that it recorded, and stops those that it ended. */
  private follow(run: ResidentRun, { changes }: { readonly changes: readonly Change[] }): void {
    const { root } = run.state as RunState;
    const work = this.workOf(run);
    const { attempts } = work;
    if (work.needsReconciling)
      for (const path of [...attempts.keys()]) this.align(run, attempts, root.descendant(path));
    if (work.mayHaveLostAttempts) for (const node of root.attemptsInside()) this.align(run, attempts, node);
    work.needsReconciling = false;
    work.mayHaveLostAttempts = false;
    for (let position = 0; position < changes.length; position++) {
      const { node, type } = changes[position] as Change;
      this.align(run, attempts, node);
      if (node.resources && !NO_NEWS_FOR_RESOURCES.has(type)) this.emit("resourcesChanged", node.resources);
    }
  }

  private align(run: ResidentRun, attempts: RunWork["attempts"], node: RunNode): void {
    const local = attempts.get(node.path);
    if (local && isCurrent(node, local.number)) return;
    if (local) {
      attempts.delete(node.path);
      if (!local.isOver) local.abort(reasonFor(node));
      // The process that cancelled it may be gone before its share ends.
      if (node.resources) this.emit("resourcesChanged", node.resources);
    }
    if (node.lease === undefined || node.lease !== this.parts.lease.id) return;
    const { lane, executor } = this.routes.get(node.spec.topic) as Route;
    const attempt = new Attempt(run, node, executor, this.parts, () => {
      if (attempt.hasBegun) lane.busy--;
      else lane.held.delete(attempt);
      if (lane.held.size > 0) this.beginHeld();
      this.parts.committer.wake();
    });
    attempts.set(node.path, attempt);
    if (!this.begin(lane, attempt)) lane.held.add(attempt);
  }

  /** After a freeze the attempt may have been given up by others, and after an unconfirmed write its room may be taken. */
  private begin(lane: Lane, attempt: Attempt): boolean {
    if (lane.busy >= lane.capacity || attempt.lease !== this.parts.lease.current) return false;
    if (lane.held.size > 0) lane.held.delete(attempt);
    lane.busy++;
    attempt.start();
    return true;
  }

  /** Reads what the next tasks need to know of their resources. No transaction may be under way. */
  private surveyResources(): void {
    const { granter } = this.parts;
    for (const lane of this.lanes) {
      if (granter.isSurveying || lane.room === 0 || !this.awaitsSurvey(lane) || !this.mayStart) continue;
      const names = lane.nextInLine(SURVEYED_AHEAD).flatMap(({ run, among }) => {
        const nodes = among.flatMap((offer) => offer?.queue.nearFront(SURVEYED_AHEAD) ?? []);
        return nodes.flatMap((node) => granter.unknownTo(run.state as RunState, node));
      });
      void granter.survey(names);
    }
  }

  private awaitsSurvey(lane: Lane): boolean {
    const offer = lane.first();
    const node = offer?.queue.first?.node;
    return Boolean(node?.spec.resources && this.parts.granter.unknownTo(offer?.run.state as RunState, node).length);
  }

  private onLocked(run: ResidentRun, hadNews: boolean): void {
    if (!hadNews) return;
    this.workOf(run).needsReconciling = true;
    // If the run was granted resources elsewhere, a grant on this survey would only be refused.
    if (run.state?.agenda.lines) this.parts.granter.forget();
  }

  private onEvicted(runs: readonly ResidentRun[]): void {
    for (const run of runs) {
      for (const offer of this.workOf(run).offers.splice(0)) {
        if (offer) this.routes.get(offer.queue.topic)?.lane.leaveInStore(offer);
      }
    }
    if (runs.length > 1) for (const lane of this.lanes) lane.compact();
  }

  private onDeleted(run: ResidentRun): void {
    const { attempts } = this.workOf(run);
    for (const attempt of attempts.values()) attempt.abort(permanentFailure("task_cancelled", "The run was deleted."));
    attempts.clear();
  }

  private onUnloaded(run: ResidentRun): void {
    const work = this.work.get(run);
    if (!work) return;
    work.offers.length = 0;
    work.needsReconciling = true;
    work.mayHaveLostAttempts = true;
    if (work.attempts.size === 0) this.work.delete(run);
  }
}

function reasonFor(node: RunNode): Error {
  return node.status === "cancelled"
    ? permanentFailure("task_cancelled", "The task was cancelled.")
    : permanentFailure("task_interrupted", "This process lost its lease, and the task was taken from it.");
}
