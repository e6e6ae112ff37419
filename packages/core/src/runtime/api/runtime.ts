import type { Limits } from "../../model/limits";
import { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import { LiveRelay } from "../commit/live-relay";
import type { Order } from "../commit/resident-run";
import { Tracing } from "../commit/tracing";
import { type Attempt, WIND_DOWN_MS } from "../execution/attempt";
import { Dispatcher } from "../execution/dispatcher";
import { ResourceGate } from "../execution/resource-granter";
import { QuickJsSandbox } from "../execution/sandbox/quickjs-sandbox";
import { type Clock, waitUntil } from "../ports/clock";
import type { ConditionEvaluator } from "../ports/condition-evaluator";
import { openGuarded } from "../ports/guarded-store";
import type { QueueConnection } from "../ports/queue";
import type { StoreConnection } from "../ports/store";
import { Checker } from "../records/definitions/checker";
import { Library } from "../records/definitions/library";
import { Planner } from "../records/definitions/planner";
import { installSystemDefinitions } from "../records/definitions/system-definitions";
import { Receipts } from "../records/receipts";
import { RunLoader } from "../records/runs/run-loader";
import { Vault } from "../records/secrets/vault";
import { TaskCatalog } from "../records/task-catalog";
import { Courier } from "../services/job-consumer";
import { inboxFor, JobPoster, queueFailed } from "../services/job-poster";
import { LeaseKeeper } from "../services/lease-keeper";
import { ResourceUsher } from "../services/resource-notifier";
import { ScheduleKeeper } from "../services/schedules/schedule-keeper";
import { Scout } from "../services/store-watcher";
import type { Settings } from "./options";

/** Gives the running engine's parts, or throws if it is not running. */
export type RuntimeSource = () => Runtime | Promise<Runtime>;

/** How long a stop goes on trying to store outcomes, past its grace period, if the store is failing. */
const LAST_WRITES_MS = 3000;

/** The parts of a started engine, wired together. */
export class Runtime {
  readonly limits: Limits;
  readonly clock: Clock;
  readonly catalog: TaskCatalog;
  readonly library: Library;
  readonly checker: Checker;
  readonly planner: Planner;
  readonly receipts: Receipts;
  readonly loader: RunLoader;
  readonly committer: Committer;
  readonly relay: LiveRelay;
  readonly vault: Vault;
  readonly scheduleKeeper: ScheduleKeeper;
  private readonly conditions: ConditionEvaluator;
  private readonly dispatcher: Dispatcher;
  private readonly gate: ResourceGate;
  private readonly usher: ResourceUsher;
  readonly scout: Scout;
  private readonly leases: LeaseKeeper;
  private readonly poster: JobPoster | undefined;
  private readonly courier: Courier | undefined;

  static async start(settings: Settings, hub: EventHub): Promise<Runtime> {
    let runtime: Runtime | undefined;
    const store = await openGuarded(settings.store, () => runtime?.hearOfChange());
    const queues: QueueConnection[] = [];
    try {
      while (settings.queue && queues.length < (settings.concurrency > 0 ? 2 : 1)) {
        queues.push(await settings.queue.open().catch((error: unknown) => Promise.reject(queueFailed(error))));
      }
      const starting = new Runtime(settings, store, queues, hub, await Tracing.load(hub.report));
      await installSystemDefinitions(settings, store, starting.library, starting.checker);
      if (settings.concurrency > 0) {
        await starting.catalog.publish();
        await starting.leases.start();
      }
      runtime = starting;
      runtime.hearOfChange();
      runtime.courier?.poll();
      return runtime;
    } catch (error) {
      for (const queue of queues) await queue.close().catch(hub.report);
      await store.close().catch(hub.report);
      throw error;
    }
  }

  private constructor(
    readonly settings: Settings,
    readonly store: StoreConnection,
    [queue, inboxQueue]: readonly QueueConnection[],
    readonly hub: EventHub,
    readonly tracing: Tracing,
  ) {
    const { clock, host, executors, concurrency } = settings;
    this.limits = host.limits;
    this.clock = clock;
    this.catalog = new TaskCatalog(executors, store, concurrency === 0 || queue !== undefined);
    this.library = new Library(store, clock);
    this.checker = new Checker(this.catalog, host.limits, clock);
    this.planner = new Planner(this.library, this.checker, clock);
    this.receipts = new Receipts(store, clock);
    this.loader = new RunLoader(store, this.planner, clock);
    this.relay = new LiveRelay(store);
    this.vault = new Vault(store, settings);
    this.conditions = settings.conditions ?? new QuickJsSandbox(host.limits);
    const submit = (runId: string, order: Order): void => this.committer.submit(runId, order);
    const ownsLease = (lease: number): boolean => this.leases.owns(lease);
    const poster = queue && new JobPoster({ store, queue, clock, ownsLease, report: hub.report });
    this.poster = poster;
    this.gate = new ResourceGate(store, settings, () => this.committer.wake(), hub.report);
    this.usher = new ResourceUsher(store, settings, submit, hub.report);
    this.dispatcher = new Dispatcher(
      {
        settings,
        hub,
        conditions: this.conditions,
        relay: this.relay,
        vault: this.vault,
        library: this.library,
        loader: this.loader,
        tracing,
        gate: this.gate,
        usher: this.usher,
        submit,
        ownsLease,
      },
      () => this.leases.current(),
      () => this.committer.wake(),
    );
    const committer = new Committer({
      settings,
      store,
      hub,
      loader: this.loader,
      dispatcher: this.dispatcher,
      tracing,
      onTimer: (dueMs) => this.scout.lookAt(dueMs),
      onIdle: () => {
        this.scout.feedLanes();
        this.courier?.advance();
      },
      onLeftOver: poster && ((topic) => poster.post(topic)),
    });
    this.committer = committer;
    const { lanes, tasks } = this.dispatcher;
    const mayStart = (): boolean => this.dispatcher.mayStart;
    this.scout = new Scout({
      store,
      clock,
      hub,
      committer,
      lanes: lanes.filter((it) => !queue || it !== tasks),
      mayStart,
    });
    if (settings.queue && inboxQueue && poster) {
      this.courier = new Courier({
        store,
        queue: inboxQueue,
        poster,
        committer,
        clock,
        lane: tasks,
        inbox: inboxFor(executors.map(({ type }) => type)),
        pollMs: settings.queue.pollMs,
        mayStart,
        otherWorkers: () => this.leases.otherCount,
        report: hub.report,
      });
    }
    this.leases = new LeaseKeeper({
      settings,
      store,
      committer,
      body: this.catalog.leaseBody,
      onRenewed: () => {
        this.dispatcher.beginHeld();
        committer.wake();
      },
      onOthers: (leases) => this.catalog.meet(leases),
      onScan: () => {
        this.scout.review();
        return this.usher.reviewAll();
      },
      report: hub.report,
    });
    this.scheduleKeeper = new ScheduleKeeper(this);
  }

  private hearOfChange(): void {
    this.scout.hearOfChange();
    this.scheduleKeeper.hearOfChange();
    this.hub.hintOfDocuments();
  }

  /** Lets running tasks finish, then hands the rest back. Calls still work meanwhile, as executors may make them. */
  async drain(deadline: () => number): Promise<void> {
    const { clock, dispatcher, committer } = this;
    dispatcher.close();
    const hasLeftQueue = this.courier?.stop();
    this.scheduleKeeper.stop();
    const attempts = (): Attempt[] => [...committer.residents.all()].flatMap((run) => [...run.attempts.values()]);
    const isQuiet = (): boolean => dispatcher.isQuiet && committer.isDrained;
    const isFinished = (): boolean => committer.isDrained && attempts().every(({ isOver }) => isOver);
    await waitUntil(clock, isFinished, deadline);
    const lastChance = clock.now() + WIND_DOWN_MS + LAST_WRITES_MS;
    // A transaction that was under way may yet start attempts, so this goes on until all is quiet.
    await waitUntil(
      clock,
      () => {
        for (const attempt of attempts()) attempt.interrupt();
        return isQuiet();
      },
      () => lastChance,
    );
    await hasLeftQueue;
  }

  async close(): Promise<void> {
    this.committer.close();
    this.scout.stop();
    this.gate.stop();
    this.usher.stop();
    this.scheduleKeeper.stop();
    this.hub.stop();
    await this.poster?.stop();
    // A lease that cannot be given back runs out by itself.
    await new Promise<void>((resolve) => {
      const cancel = this.clock.after(LAST_WRITES_MS, resolve);
      void this.leases.stop().catch(this.hub.report).finally(cancel).finally(resolve);
    });
    await this.conditions.close();
    await this.store.close();
  }
}
