import { permanentFailure } from "../../model/errors";
import type { NodeQueue } from "../../scheduler/agenda";
import { beginAttempt, isCurrent } from "../../scheduler/attempts";
import type { RunNode } from "../../scheduler/run-node";
import type { Change, RunState } from "../../scheduler/run-state";
import { CONDITION_TOPIC, taskTopic } from "../../scheduler/topics";
import type { ResidentRun } from "../commit/resident-run";
import type { Turn } from "../commit/run-update";
import { TIME_SLICE_MS } from "../ports/clock";
import type { Executor } from "../ports/executor";
import type { ResourceUsher } from "../services/resource-notifier";
import { Attempt, type AttemptServices } from "./attempt";
import { isSimulated } from "./dry-run";
import { Lane } from "./lane";
import type { ResourceGate } from "./resource-granter";

/** Conditions have a lane of their own, so that a branch is not held up behind hour-long tasks. */
const CONDITIONS_AT_ONCE = 64;

const NO_NEWS_FOR_RESOURCES = new Set<Change["type"]>(["node.queued", "node.log", "node.usage"]);
/** How many runs, and how many tasks of each, one survey of resources looks ahead to. */
const SURVEYED_AHEAD = 16;

export interface DispatcherServices extends AttemptServices {
  readonly gate: ResourceGate;
  readonly usher: ResourceUsher;
}

interface Route {
  readonly lane: Lane;
  /** Undefined for conditions. */
  readonly executor: Executor | undefined;
}

/** Chooses which ready tasks this process starts, and keeps its running attempts in line with what is stored. */
export class Dispatcher {
  readonly lanes: readonly Lane[];
  /** The lane of all but conditions. */
  readonly tasks: Lane;
  private readonly routes = new Map<string, Route>();
  private isOpen = true;

  constructor(
    private readonly services: DispatcherServices,
    /** The lease to start attempts under, if this process holds one now. */
    private readonly lease: () => number | undefined,
    private readonly onRoom: () => void,
  ) {
    const { executors, concurrency } = services.settings;
    const tasks = new Lane(
      executors.map(({ type }) => taskTopic(type)),
      concurrency,
    );
    this.tasks = tasks;
    const conditions = new Lane([CONDITION_TOPIC], CONDITIONS_AT_ONCE);
    this.lanes = concurrency === 0 ? [] : [conditions, tasks];
    if (concurrency === 0) return;
    this.routes.set(CONDITION_TOPIC, { lane: conditions, executor: undefined });
    for (const executor of executors) this.routes.set(taskTopic(executor.type), { lane: tasks, executor });
  }

  get canStartTask(): boolean {
    return (
      this.lanes.some((lane) => lane.room > 0 && lane.first()?.run.failures === 0 && !this.awaitsSurvey(lane)) &&
      this.mayStart
    );
  }

  get mayStart(): boolean {
    return this.isOpen && this.lease() !== undefined;
  }

  /** No attempt's code is running, unless it has been given up on. */
  get isQuiet(): boolean {
    return this.lanes.every((lane) => lane.room === lane.capacity);
  }

  close(): void {
    this.isOpen = false;
  }

  /** Updates a run's place in each lane. It must follow every change of the run's state. */
  offer(run: ResidentRun): void {
    if (run.isForeign) return;
    const { ready } = (run.state as RunState).agenda;
    for (let place = 0; place < ready.length; place++) {
      const queue = ready[place] as NodeQueue;
      const rank = queue.first?.rank;
      if (rank === run.offers[place]?.rank) continue;
      const lane = rank === undefined ? undefined : this.routes.get(queue.topic)?.lane;
      const offer = lane && { rank: rank as number, id: run.id, run, queue, place };
      run.offers[place] = offer;
      if (offer) lane.add(offer);
    }
  }

  /** Reads what the next tasks need to know of their resources. No transaction may be under way. */
  surveyResources(): void {
    const { gate } = this.services;
    for (const lane of this.lanes) {
      if (gate.isSurveying || lane.room === 0 || !this.awaitsSurvey(lane) || !this.mayStart) continue;
      const names = lane.nextInLine(SURVEYED_AHEAD).flatMap(({ state, offers }) => {
        const nodes = offers.flatMap((offer) => offer?.queue.nearFront(SURVEYED_AHEAD) ?? []);
        return nodes.flatMap((node) => gate.unknownTo(state as RunState, node));
      });
      void gate.survey(names);
    }
  }

  /** Another process has changed a run. If it was granted resources, a grant on this survey would only be refused. */
  hearOfNews({ state }: ResidentRun): void {
    if (state?.agenda.lines) this.services.gate.forget();
  }

  private awaitsSurvey(lane: Lane): boolean {
    const offer = lane.first();
    const node = offer?.queue.first?.node;
    return (
      node?.spec.resources !== undefined && this.services.gate.unknownTo(offer?.run.state as RunState, node).length > 0
    );
  }

  nextInLine(most: number): ResidentRun[] {
    return this.canStartTask ? this.lanes.flatMap((lane) => lane.nextInLine(most)) : [];
  }

  /** Puts attempts on record, in order, for as long as the next one's run is in this transaction. */
  startTasks(): void {
    const lease = this.isOpen ? this.lease() : undefined;
    if (lease === undefined) return;
    const { clock } = this.services.settings;
    const deadline = clock.now() + TIME_SLICE_MS;
    for (const lane of this.lanes) {
      for (let room = lane.room, begun = 0; room > 0 && (++begun % 8 > 0 || clock.now() <= deadline); ) {
        const offer = lane.first();
        const turn = offer?.run.turn;
        if (!offer || !turn) break;
        const hasStarted = this.startTask(turn, offer.queue.first?.node as RunNode, lease);
        if (hasStarted === undefined) break;
        if (hasStarted) room--;
        turn.advance();
        this.offer(offer.run);
      }
    }
    this.services.gate.forget();
  }

  /** False if the task was blocked or failed instead, and undefined if its resources must be surveyed first. */
  private startTask(turn: Turn, node: RunNode, lease: number): boolean | undefined {
    const { step } = turn;
    const { executor } = this.routes.get(node.spec.topic) as Route;
    if (!executor || isSimulated(executor, step.state, node)) return beginAttempt(step, node, lease, "none");
    const resources = node.spec.resources && this.services.gate.admit(turn, node);
    if (typeof resources === "string") return resources === "refused" ? false : undefined;
    return beginAttempt(step, node, lease, executor.effects ?? "once", resources);
  }

  /** After a commit: starts the attempts that it recorded, and stops those that it ended. */
  follow(run: ResidentRun, changes: readonly Change[]): void {
    const { root } = run.state as RunState;
    if (run.needsReconciling) for (const path of [...run.attempts.keys()]) this.align(run, root.descendant(path));
    if (run.mayHaveLostAttempts) for (const node of root.attemptsInside()) this.align(run, node);
    run.needsReconciling = false;
    run.mayHaveLostAttempts = false;
    for (let position = 0; position < changes.length; position++) {
      const { node, type } = changes[position] as Change;
      this.align(run, node);
      if (node.resources && !NO_NEWS_FOR_RESOURCES.has(type)) this.services.usher.review(node.resources);
    }
  }

  beginHeld(): void {
    for (const lane of this.lanes) for (const attempt of lane.held) this.begin(lane, attempt);
  }

  /** The run has been deleted. */
  abandon(run: ResidentRun): void {
    for (const attempt of run.attempts.values())
      attempt.abort(permanentFailure("task_cancelled", "The run was deleted."));
    run.attempts.clear();
  }

  leaveInStore(run: ResidentRun): void {
    for (const offer of run.offers) if (offer) this.routes.get(offer.queue.topic)?.lane.leaveInStore(offer);
  }

  compact(): void {
    for (const lane of this.lanes) lane.compact();
  }

  private align(run: ResidentRun, node: RunNode): void {
    const local = run.attempts.get(node.path);
    if (local && isCurrent(node, local.number)) return;
    if (local) {
      run.attempts.delete(node.path);
      if (!local.isOver) local.abort(reasonFor(node));
      // The process that cancelled it may be gone before its share ends.
      if (node.resources) this.services.usher.review(node.resources);
    }
    if (node.lease !== undefined && this.services.ownsLease(node.lease)) this.launch(run, node);
  }

  private launch(run: ResidentRun, node: RunNode): void {
    const { lane, executor } = this.routes.get(node.spec.topic) as Route;
    const attempt = new Attempt(run, node, executor, this.services, () => {
      if (attempt.hasBegun) lane.busy--;
      else lane.held.delete(attempt);
      if (lane.held.size > 0) this.beginHeld();
      this.onRoom();
    });
    run.attempts.set(node.path, attempt);
    if (!this.begin(lane, attempt)) lane.held.add(attempt);
  }

  /** After a freeze the attempt may have been given up by others, and after a commit in doubt its room may be taken. */
  private begin(lane: Lane, attempt: Attempt): boolean {
    if (lane.busy >= lane.capacity || attempt.lease !== this.lease()) return false;
    if (lane.held.size > 0) lane.held.delete(attempt);
    lane.busy++;
    attempt.start();
    return true;
  }
}

function reasonFor(node: RunNode): Error {
  return node.status === "cancelled"
    ? permanentFailure("task_cancelled", "The task was cancelled.")
    : permanentFailure("task_interrupted", "This process lost its lease, and the task was taken from it.");
}
