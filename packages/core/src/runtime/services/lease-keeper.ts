import * as Effect from "effect/Effect";
import type { Scope } from "effect/Scope";
import { endAttempt } from "../../scheduler/attempts";
import { LEASE_TOPIC } from "../../scheduler/topics";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import type { Dispatcher } from "../execution/dispatcher";
import type { OwnLease } from "../execution/own-lease";
import { awaited } from "../ports/effects";
import type { Settings } from "../ports/settings";
import type { StoreConnection } from "../ports/store";
import type { AgendaReader } from "../records/agenda-reader";
import type { TaskCatalog } from "../records/task-catalog";
import { Loop } from "./loop";
import type { ResourceNotifier } from "./resource-notifier";
import type { StoreWatcher } from "./store-watcher";

const LONGEST_TICK_MS = 1000;
/** Orphans are looked for when a lease ends, and this often besides, as a frozen process can leave one later. */
const TICKS_BETWEEN_SCANS = 10;
const MOST_HELD_RUNS = 1_000_000;
/** A lease that cannot be given back in this time runs out by itself. */
const RELEASE_MS = 3000;

export interface LeaseKeeperParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly agenda: AgendaReader;
  readonly catalog: TaskCatalog;
  readonly hub: EventHub;
  readonly committer: Committer;
  readonly lease: OwnLease;
  readonly dispatcher: Dispatcher;
  readonly watcher: StoreWatcher;
  readonly notifier: ResourceNotifier;
}

/**
 * Keeps this process's lease, under which all its attempts run, and recovers the attempts of leases that have ended.
 * A revoked lease never comes back, so an attempt under one is an orphan beyond doubt.
 */
export class LeaseKeeper {
  private readonly loop: Loop;
  private readonly tickMs: number;
  private patientUntil = 0;
  private others: readonly number[] = [];
  private ticksUntilScan = 0;

  constructor(private readonly parts: LeaseKeeperParts) {
    const { clock, leaseMs } = parts.settings;
    this.tickMs = Math.min(leaseMs / 4, LONGEST_TICK_MS);
    this.loop = new Loop(() => this.tick(), { clock, report: parts.hub.report, retryMs: this.tickMs });
  }

  get otherCount(): number {
    return this.others.length;
  }

  /** Holds a lease until the scope closes. */
  start(): Effect.Effect<void, unknown, Scope> {
    const { store, lease, hub } = this.parts;
    const release = Effect.promise(() => store.releaseLease(lease.id as number).catch(hub.report));
    return Effect.gen({ self: this }, function* () {
      yield* awaited(() => this.renew());
      yield* Effect.addFinalizer(() => Effect.timeoutOption(Effect.interruptible(release), RELEASE_MS));
      yield* this.loop.start();
      this.loop.wake();
    });
  }

  private async tick(): Promise<void> {
    const { clock, leaseMs } = this.parts.settings;
    const age = clock.now() - this.parts.lease.renewedAt;
    if (age >= leaseMs / 4 || age < 0) await this.renew();
    await this.recover();
    this.loop.wakeAt(clock.now() + this.tickMs);
  }

  private async renew(): Promise<void> {
    const { store, settings, catalog, lease, dispatcher, committer } = this.parts;
    const askedAt = settings.clock.now();
    const isRenewal = lease.id !== undefined;
    if (lease.id === undefined || !(await store.renewLease(lease.id, settings.leaseMs))) {
      lease.id = await store.acquireLease(settings.leaseMs, catalog.leaseBody);
      this.ticksUntilScan = 0;
    }
    // What kept this process from renewing, such as an outage or a sleeping laptop, may have kept the others too.
    const now = settings.clock.now();
    if (isRenewal && now - lease.renewedAt > settings.leaseMs * 0.75) this.patientUntil = now + settings.leaseMs / 2;
    lease.renewedAt = askedAt;
    dispatcher.beginHeld();
    committer.wake();
  }

  private async recover(): Promise<void> {
    const { store, settings, catalog, lease } = this.parts;
    const leases = (await store.listLeases()).filter(({ id }) => id !== lease.id);
    catalog.meet(leases);
    const mayRevoke = settings.clock.now() >= this.patientUntil && lease.current !== undefined;
    if (mayRevoke && leases.some(({ expired }) => expired)) {
      this.ticksUntilScan = 0;
      await store.revokeExpiredLeases();
    }
    const ids = leases.map(({ id }) => id);
    if (this.others.some((id) => !ids.includes(id))) this.ticksUntilScan = 0;
    this.others = ids;
    if (this.ticksUntilScan-- > 0) return;
    await this.scan();
    this.ticksUntilScan = TICKS_BETWEEN_SCANS;
  }

  private async scan(): Promise<void> {
    const { store, committer, settings, agenda, watcher, notifier } = this.parts;
    // In this order, a lease that was acquired meanwhile cannot be mistaken for one that has ended.
    const held = await agenda.read(LEASE_TOPIC, MOST_HELD_RUNS);
    const live = new Set((await store.listLeases()).map(({ id }) => id));
    for (const { id, rank: lease } of held) {
      if (!live.has(lease)) {
        committer.submit(id, {
          apply(step) {
            for (const node of step.state.root.attemptsInside()) {
              if (node.lease === lease) endAttempt(step, node, { kind: "interrupted" }, settings.clock);
            }
          },
        });
      } else if (lease === this.parts.lease.id && !committer.residents.find(id)) {
        // Its start was stored although the store said that it had failed.
        void committer.visit(id);
      }
    }
    watcher.review();
    await notifier.reviewAll();
  }
}
