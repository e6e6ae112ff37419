import { NodeScope } from "../../scheduler/node-scope";
import { renderResources } from "../../scheduler/payload";
import { isHeld } from "../../scheduler/resource-lines";
import type { RunNode } from "../../scheduler/run-node";
import type { RunState } from "../../scheduler/run-state";
import { errorOf, type Step } from "../../scheduler/step";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import type { RunUpdate } from "../commit/run-update";
import { compareStandings } from "../commit/task-starter";
import type { CancelTimer } from "../ports/clock";
import type { Settings } from "../ports/settings";
import type { AgendaRow, StoreConnection } from "../ports/store";
import {
  capacityOf,
  LOCKS,
  lockOf,
  type ResourceReading,
  readLine,
  readLockVersion,
  readShares,
} from "../records/resource-reading";

const RETRY_MS = 250;

/** The versions that contested locks have within a transaction. */
export type LockVersions = ReadonlyMap<string, number> | undefined;

interface Lock {
  readonly version: number;
  /** The one run of the transaction that may be granted resources under it. */
  takenBy?: RunUpdate;
}

interface Finding {
  readonly lock: Lock;
  readonly shares: readonly AgendaRow[];
  readonly line: readonly AgendaRow[];
}

/**
 * Decides whether a task may start with its resources: all of them at once, or none. A share is an agenda entry, so it
 * ends in the same write as its attempt. A grant also writes the lock whose version was read before the shares were
 * counted, so two processes cannot both take the last one.
 */
export class ResourceGranter {
  isSurveying = false;
  private readonly findings = new Map<string, Finding>();
  /** The version that this process last asked to give each lock. */
  private readonly written = new Map<string, number>();
  private readonly readings = new WeakMap<Step, ResourceReading[]>();
  private cancelRetry: CancelTimer | undefined = undefined;

  constructor(
    private readonly store: StoreConnection,
    private readonly settings: Settings,
    private readonly committer: Committer,
    private readonly hub: EventHub,
  ) {}

  /** The resources of a ready task that must be surveyed before it can be judged. */
  unknownTo(state: RunState, node: RunNode): string[] {
    try {
      return this.namesOf(state, node).filter((name) => !this.findings.has(name));
    } catch {
      // `admit` fails the node.
      return [];
    }
  }

  async survey(names: readonly string[]): Promise<void> {
    const { store, settings } = this;
    const finish = (): void => {
      this.isSurveying = false;
      this.committer.wake();
    };
    this.isSurveying = true;
    const locks = new Map<string, Promise<Lock>>();
    const read = async (name: string): Promise<[string, Finding]> => {
      const id = lockOf(name);
      if (!locks.has(id))
        locks.set(
          id,
          readLockVersion(store, name).then((version) => ({ version })),
        );
      const lock = (await locks.get(id)) as Lock;
      const [shares, line] = await Promise.all([readShares(store, settings, name), readLine(store, name)]);
      return [name, { lock, shares, line }];
    };
    try {
      // Findings under one lock must share one reading of it.
      const wanted = new Set([...names, ...this.findings.keys()]);
      this.forget();
      for (const [name, finding] of await Promise.all([...wanted].map(read))) this.findings.set(name, finding);
      finish();
    } catch (error) {
      if (!this.isSurveying) return;
      this.hub.report(error);
      this.cancelRetry = settings.clock.after(RETRY_MS, finish);
    }
  }

  /** What was read of a resource whose waiter this step has queued, so that the task can start in the same transaction. */
  offerReading(step: Step, reading: ResourceReading): void {
    this.readings.set(step, [...(this.readings.get(step) ?? []), reading]);
  }

  /** A survey serves one transaction. */
  forget(): void {
    if (this.findings.size > 0) this.findings.clear();
  }

  stop(): void {
    this.isSurveying = false;
    this.cancelRetry?.();
  }

  /** Gives the resources that the task now holds. Otherwise it has been blocked or failed, or must wait for a survey. */
  admit(update: RunUpdate, node: RunNode, lockVersions: LockVersions): string[] | "refused" | "unknown" {
    const { step } = update;
    let names: string[];
    try {
      names = this.namesOf(step.state, node);
    } catch (error) {
      step.fail(node, errorOf(error));
      return "refused";
    }
    for (const reading of this.readings.get(step)?.splice(0) ?? []) this.adopt(reading);
    if (!names.every((name) => this.findings.has(name))) return "unknown";
    const locks = names.map((name) => (this.findings.get(name) as Finding).lock);
    if (locks.some(({ takenBy }) => takenBy && takenBy !== update)) return "unknown";
    const isStale = (name: string, at: number): boolean =>
      (lockVersions?.get(lockOf(name)) ?? 0) > (locks[at] as Lock).version;
    if (lockVersions && names.some(isStale)) return "unknown";

    const blocker = names.findIndex((name) => !this.isFree(name, step.state, node, step.nowMs));
    if (blocker >= 0) {
      // Most tasks start when they are first woken, and each line that they join meanwhile is an agenda entry to write.
      const first = step.state.agenda.lines?.has(node) ? 0 : blocker;
      step.record("node.blocked", node, { resources: names.slice(first, blocker + 1) });
      return "refused";
    }
    for (const [position, lock] of locks.entries()) {
      if (lock.takenBy) continue;
      lock.takenBy = update;
      const id = lockOf(names[position] as string);
      this.written.set(id, lock.version + 1);
      update.locks.push({ collection: LOCKS, id, version: lock.version + 1, body: "" });
    }
    return names;
  }

  /** Takes such a reading in place of a survey, unless a grant on it, or on a survey beside it, would be refused. */
  private adopt({ name, lockVersion, shares, line }: ResourceReading): void {
    const id = lockOf(name);
    if (this.isSurveying || lockVersion < (this.written.get(id) ?? 0)) return;
    if ([...this.findings.keys()].some((other) => lockOf(other) === id)) return;
    this.findings.set(name, { lock: { version: lockVersion }, shares, line });
  }

  private isFree(name: string, state: RunState, node: RunNode, nowMs: number): boolean {
    const { shares, line } = this.findings.get(name) as Finding;
    const { lines } = state.agenda;
    const own = { id: state.header.id, rank: state.rankOf(node) };
    const held = shares.filter(({ id, rank }) => id !== own.id && isHeld(-rank, nowMs)).length;
    return (
      held + (lines?.sharesOf(name, nowMs) ?? 0) < capacityOf(this.settings, name) &&
      !line.some((row) => row.id !== own.id && compareStandings(row, own) < 0) &&
      !lines?.hasRival(name, node, own.rank)
    );
  }

  /**
   * Scarcest first. A task that is blocked again stays in line for the resources up to the one that blocks it, so it
   * cannot be starved, and a task that waits for its account does not keep others from the GPU.
   */
  private namesOf(state: RunState, node: RunNode): string[] {
    const { capacities, host } = this.settings;
    const tenant = state.header.tenant_id?.replaceAll("@", "%40");
    return (
      renderResources(node, new NodeScope(state, host, node.frame, node))
        // Tenants share what the host declared, and cannot hold each other up with names of their own.
        .map((name) => (tenant === undefined || capacities.has(name) ? name : `${name}@${tenant}`))
        .sort((a, b) => (capacities.get(a) ?? 0) - (capacities.get(b) ?? 0) || (a < b ? -1 : 1))
    );
  }
}
