import { endAttempt } from "../../scheduler/attempts";
import { LEASE_TOPIC } from "../../scheduler/topics";
import type { Settings } from "../api/options";
import type { Committer } from "../commit/committer";
import type { CancelTimer } from "../ports/clock";
import type { StoreConnection, StoredLease } from "../ports/store";

const LONGEST_TICK_MS = 1000;
/** Orphans are looked for when a lease ends, and this often besides, as a frozen process can leave one later. */
const TICKS_BETWEEN_SCANS = 10;
const MOST_HELD_RUNS = 1_000_000;

export interface LeaseKeeperParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly committer: Committer;
  /** What the lease says of this process. */
  readonly body: string;
  onRenewed(): void;
  onOthers(leases: readonly StoredLease[]): void;
  onScan(): Promise<void>;
  report(error: unknown): void;
}

/**
 * Keeps this process's lease, under which all its attempts run, and recovers the attempts of leases that have ended.
 * A revoked lease never comes back, so an attempt under one is an orphan beyond doubt.
 */
export class LeaseKeeper {
  private id: number | undefined = undefined;
  private renewedAt = 0;
  private patientUntil = 0;
  private others: readonly number[] = [];
  private ticksUntilScan = 0;
  private cancelTick: CancelTimer | undefined = undefined;
  private isStopped = false;

  constructor(private readonly parts: LeaseKeeperParts) {}

  /** Undefined while the lease may have run out, as after a freeze: an attempt begun under it could be taken at once. */
  current(): number | undefined {
    const { clock, leaseMs } = this.parts.settings;
    return clock.now() < this.renewedAt + leaseMs ? this.id : undefined;
  }

  get otherCount(): number {
    return this.others.length;
  }

  owns(lease: number): boolean {
    return lease === this.id;
  }

  async start(): Promise<void> {
    await this.renew();
    void this.tick();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.cancelTick?.();
    if (this.id !== undefined) await this.parts.store.releaseLease(this.id);
  }

  private readonly tick = async (): Promise<void> => {
    const { clock, leaseMs } = this.parts.settings;
    try {
      if (clock.now() - this.renewedAt >= leaseMs / 4 || clock.now() < this.renewedAt) await this.renew();
      await this.recover();
    } catch (error) {
      if (!this.isStopped) this.parts.report(error);
    }
    if (!this.isStopped) this.cancelTick = clock.after(Math.min(leaseMs / 4, LONGEST_TICK_MS), this.tick);
  };

  private async renew(): Promise<void> {
    const { store, settings, body, onRenewed } = this.parts;
    const askedAt = settings.clock.now();
    const isRenewal = this.id !== undefined;
    if (this.id === undefined || !(await store.renewLease(this.id, settings.leaseMs))) {
      this.id = await store.acquireLease(settings.leaseMs, body);
      this.ticksUntilScan = 0;
    }
    // What kept this process from renewing, such as an outage or a sleeping laptop, may have kept the others too.
    const now = settings.clock.now();
    if (isRenewal && now - this.renewedAt > settings.leaseMs * 0.75) this.patientUntil = now + settings.leaseMs / 2;
    this.renewedAt = askedAt;
    onRenewed();
  }

  private async recover(): Promise<void> {
    const { store, settings } = this.parts;
    const leases = (await store.listLeases()).filter(({ id }) => id !== this.id);
    this.parts.onOthers(leases);
    const mayRevoke = settings.clock.now() >= this.patientUntil && this.current() !== undefined;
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
    const { store, committer, settings, onScan } = this.parts;
    // In this order, a lease that was acquired meanwhile cannot be mistaken for one that has ended.
    const held = await store.readAgenda(LEASE_TOPIC, MOST_HELD_RUNS);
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
      } else if (lease === this.id && !committer.residents.find(id)) {
        // Its start was stored although the store said that it had failed.
        void committer.visit(id);
      }
    }
    await onScan();
  }
}
