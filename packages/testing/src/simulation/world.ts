import type { RunEvent, Store } from "@fredica/core";
import { EventEmitter } from "eventemitter3";
import type { Call, Send, Violation } from "../audit/evidence";
import { pick } from "../workflows/sketch";
import { Dice } from "./dice";
import { Ledger, type LedgerRun } from "./ledger";
import type { Scenario } from "./scenario";
import { Timeline } from "./timeline";
import type { VirtualProcess } from "./virtual-process";

/** `now` is the virtual time, for the store's leases. The store may wait for promises, but not for real I/O or timers. */
export type CreateSimulatedStore = (now: () => number) => Store;

/** One value that a secret was given. Times are steps of the simulation. */
export interface SecretWrite {
  readonly tenantId: string | null;
  readonly name: string;
  readonly value: string;
  readonly askedAt: number;
  answeredAt: number;
}

/** What all the parts of one history share. */
export class World {
  readonly timeline = new Timeline();
  readonly ledger = new Ledger();
  readonly dice: Dice;
  readonly store: Store;
  /** Null stands for the host. One tenant's id begins with the other's. */
  readonly tenantIds: readonly (string | null)[];
  readonly calls: Call[] = [];
  readonly sends: Send[] = [];
  readonly secretWrites: SecretWrite[] = [];
  /** Tells of each event as it is stored, and of each run as it is deleted. */
  readonly stored = new EventEmitter<{ event: [LedgerRun, RunEvent]; deleted: [LedgerRun] }>();
  readonly violations: Violation[] = [];
  readonly trace: string[] = [];
  readonly processes: VirtualProcess[] = [];
  /** Calls of executors that have not returned. */
  runningCalls = 0;
  /** When a run last changed or a call last returned. */
  lastProgressMs = 0;

  constructor(
    readonly scenario: Scenario,
    createStore: CreateSimulatedStore,
  ) {
    this.tenantIds = scenario.hasTenants ? ["shop", "shop2"] : [null];
    this.dice = new Dice(scenario.dice);
    this.store = createStore(() => this.timeline.nowMs);
  }

  /** Nothing has gone wrong so far, so nothing has an excuse to be late. */
  get isCalm(): boolean {
    return this.scenario.queue !== "faulty" && !this.processes.some(({ isDisturbed }) => isDisturbed);
  }

  tell(line: string): void {
    this.trace.push(`${this.timeline.elapsedMs} ms: ${line}`);
  }

  violate(invariant: string, detail: string): void {
    this.violations.push({ invariant, detail });
    this.tell(`VIOLATED "${invariant}": ${detail}`);
  }

  /** Waits until the tenant has a run. 0 picks the newest. */
  async someRun(tenantId: string | null, choice: number): Promise<LedgerRun> {
    await this.timeline.until(() => this.ledger.runsOf(tenantId).length > 0);
    return pick(this.ledger.runsOf(tenantId).reverse(), choice);
  }

  nameOf(runId: string): string {
    return this.ledger.runs.get(runId)?.name ?? "an unstored run";
  }
}
