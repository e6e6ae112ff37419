import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as Scope from "effect/Scope";
import { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import { LiveRelay } from "../commit/live-relay";
import { Tracing } from "../commit/tracing";
import { WIND_DOWN_MS } from "../execution/attempt";
import { Dispatcher } from "../execution/dispatcher";
import { OwnLease } from "../execution/own-lease";
import { ResourceGranter } from "../execution/resource-granter";
import { QuickJsSandbox } from "../execution/sandbox/quickjs-sandbox";
import { awaited, runOn, waitUntil } from "../ports/effects";
import { openGuarded } from "../ports/guarded-store";
import type { Queue } from "../ports/queue";
import type { Settings } from "../ports/settings";
import type { StoreConnection } from "../ports/store";
import { AgendaReader } from "../records/agenda-reader";
import { Checker } from "../records/definitions/checker";
import { Library } from "../records/definitions/library";
import { Planner } from "../records/definitions/planner";
import { installSystemDefinitions } from "../records/definitions/system-definitions";
import { Receipts } from "../records/receipts";
import { RunLoader } from "../records/runs/run-loader";
import { Vault } from "../records/secrets/vault";
import { TaskCatalog } from "../records/task-catalog";
import { JobConsumer } from "../services/job-consumer";
import { JobPoster, queueFailed } from "../services/job-poster";
import { LeaseKeeper } from "../services/lease-keeper";
import { ResourceNotifier } from "../services/resource-notifier";
import { RunOpener } from "../services/runs/run-opener";
import { ScheduleKeeper } from "../services/schedules/schedule-keeper";
import { StoreWatcher } from "../services/store-watcher";

/** How long a stop goes on trying to store outcomes, past its grace period, if the store is failing. */
const LAST_WRITES_MS = 3000;

/** Makes each layer from those below it. A part declares the few that it uses, and sees no others. */
function assemble(settings: Settings, store: StoreConnection, hub: EventHub, tracing: Tracing) {
  const { clock, host } = settings;
  const catalog = new TaskCatalog(store, settings);
  const library = new Library(store, clock);
  const checker = new Checker(catalog, host.limits, clock);
  const planner = new Planner(library, checker, clock);
  const loader = new RunLoader(store, planner, clock, host.limits);
  const [receipts, vault] = [new Receipts(store, clock), new Vault(store, settings)];
  const agenda = new AgendaReader(store, settings);
  const records = { settings, clock, store, catalog, library, checker, planner, loader, receipts, vault, agenda };

  const committer = new Committer({ settings, store, loader, hub, tracing });
  const commit = { ...records, hub, tracing, committer, relay: new LiveRelay(store) };

  const lease = new OwnLease(settings);
  const granter = new ResourceGranter(store, settings, committer, hub);
  const conditions = settings.conditions ?? new QuickJsSandbox(host.limits);
  const effectsUnderWay = new Set<object>();
  const dispatcher = new Dispatcher({ ...commit, lease, granter, conditions, effectsUnderWay });
  const execution = { ...commit, lease, granter, conditions, effectsUnderWay, dispatcher };

  const [watcher, notifier] = [new StoreWatcher(execution), new ResourceNotifier(execution)];
  const leases = new LeaseKeeper({ ...execution, watcher, notifier });
  const opener = new RunOpener(commit);
  const scheduleKeeper = new ScheduleKeeper({ settings, store, hub, opener });
  return { ...execution, watcher, notifier, leases, opener, scheduleKeeper };
}

export type Parts = ReturnType<typeof assemble>;

export interface StartedEngine {
  readonly parts: Parts;
  /** Lets running tasks finish, then hands the rest back. Calls still work meanwhile, as executors may make them. */
  drain(deadline: () => number): Promise<void>;
  close(): Promise<void>;
}

/** Starts the parts in order. They stop in the opposite order, also if the start fails half way. */
export function startEngine(settings: Settings, hub: EventHub): Promise<StartedEngine> {
  const { clock, queue, concurrency } = settings;
  const scope = Scope.makeUnsafe();
  const atStop = (stop: () => unknown) => Effect.addFinalizer(() => Effect.promise(async () => stop()));
  const connect = (to: Queue) =>
    Effect.acquireRelease(
      awaited(() => to.open().catch((error: unknown) => Promise.reject(queueFailed(error)))),
      (connection) => Effect.promise(() => connection.close().catch(hub.report)),
    );

  const start = Effect.gen(function* () {
    let hearOfChange = (): void => {};
    const store = yield* awaited(() => openGuarded(settings.store, () => hearOfChange()));
    yield* Effect.addFinalizer((exit) =>
      Effect.promise(() => (Exit.isSuccess(exit) ? store.close() : store.close().catch(hub.report))),
    );
    const parts = assemble(settings, store, hub, yield* awaited(() => Tracing.load(hub.report)));
    const { conditions, library, checker, catalog, committer, granter } = parts;
    const { dispatcher, leases, watcher, notifier, scheduleKeeper } = parts;
    yield* atStop(() => conditions.close());
    const poster = queue && new JobPoster(parts, yield* connect(queue));
    // What brings in new work stops as a drain begins.
    const intake = yield* Scope.fork(scope);
    const inbox = queue && concurrency > 0 ? yield* Scope.provide(connect(queue), intake) : undefined;

    yield* awaited(() => installSystemDefinitions(settings, store, library, checker));
    if (concurrency > 0) {
      yield* awaited(() => catalog.publish());
      yield* leases.start();
    }
    if (poster) yield* poster.start();
    yield* atStop(() => hub.stop());
    yield* atStop(() => granter.stop());
    yield* notifier.loop.start();
    yield* watcher.loop.start();
    yield* atStop(() => committer.close());
    if (poster && inbox) yield* Scope.provide(new JobConsumer({ ...parts, poster }, inbox).start(), intake);
    if (settings.firesSchedules) yield* Scope.provide(scheduleKeeper.start(), intake);

    hearOfChange = () => {
      watcher.hearOfChange();
      scheduleKeeper.hearOfChange();
      hub.hintOfDocuments();
    };
    hearOfChange();

    const stopIntake = Effect.gen(function* () {
      yield* Scope.close(intake, Exit.void);
      // A job may be lost as the connection closes, and a backlog has none out, so one is posted for every type.
      if (inbox) for (const topic of dispatcher.tasks.topics) poster?.post(topic);
    });
    return {
      parts,
      drain(deadline: () => number): Promise<void> {
        dispatcher.close();
        return runOn(clock, finishAttempts(parts, stopIntake, deadline));
      },
      close: () => runOn(clock, Scope.close(scope, Exit.void)),
    };
  });
  return runOn(
    clock,
    Effect.onError(Scope.provide(start, scope), (cause) => Scope.close(scope, Exit.failCause(cause))),
  );
}

function finishAttempts(
  { clock, dispatcher, committer, effectsUnderWay }: Parts,
  stopIntake: Effect.Effect<void>,
  deadline: () => number,
): Effect.Effect<void> {
  const isFinished = (): boolean =>
    committer.isDrained && effectsUnderWay.size === 0 && dispatcher.allAttempts().every(({ isOver }) => isOver);
  // A transaction that was under way may yet start attempts, so this goes on until all is quiet.
  const interrupt = (): boolean => {
    for (const attempt of dispatcher.allAttempts()) attempt.interrupt();
    return dispatcher.isQuiet && committer.isDrained;
  };
  return Effect.gen(function* () {
    const stopping = yield* Effect.forkChild(stopIntake, { startImmediately: true });
    yield* waitUntil(isFinished, deadline);
    const lastChance = clock.now() + WIND_DOWN_MS + LAST_WRITES_MS;
    yield* waitUntil(interrupt, () => lastChance);
    yield* Fiber.join(stopping);
    // A call that came meanwhile must not be refused while its transaction is under way.
    yield* waitUntil(interrupt, () => lastChance);
  });
}
