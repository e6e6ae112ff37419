import type { Change, RunState } from "../../scheduler/run-state";
import type { Step } from "../../scheduler/step";
import type { AgendaEntry } from "../../scheduler/topics";
import type { Attempt } from "../execution/attempt";
import type { Offer } from "../execution/lane";
import type { DocumentWrite, RunCursor, StoredEvent } from "../ports/store";
import type { Opening } from "../services/runs/run-opener";
import type { Turn } from "./run-update";
import type { Doubt } from "./unconfirmed-write";

/** Something to be done to a run, inside a transaction. */
export interface Order {
  apply(step: Step, turn: Turn): void;
  /** What its last `apply` did is stored. */
  onStored?(): void;
  /** A call that waits for it. If the store fails, the call is told; an order with no caller is kept and tried again. */
  readonly caller?: {
    /** Stored with the run's changes. If one is refused, so are they. */
    documents(cursor: RunCursor): DocumentWrite[];
    /** `state` is undefined if the write was refused. It must be read at once. */
    resolve(state: RunState | undefined): void;
    reject(error: unknown): void;
  };
}

export function confirm(orders: readonly Order[], state: RunState): void {
  for (const order of orders) {
    order.caller?.resolve(state);
    order.onStored?.();
  }
}

const BYTES_PER_RUN = 16_000;

/** A run that this process has in memory. The store stays the truth: this can be dropped and loaded again. */
export class ResidentRun {
  /** Undefined while it has to be loaded. */
  state: RunState | undefined = undefined;
  /** The last event that is known to be stored, and is in `state`. 0 for a run that is not stored yet. */
  seq = 0;
  /** The last of its events that was read from the store. Those after it are this process's own. */
  readSeq = 0;
  /** Undefined when it is not known. */
  storedAgenda: readonly AgendaEntry[] | undefined = undefined;
  /** The weight that `Residents` has counted. */
  countedWeight = 0;

  /** For a run that is not stored yet: how to make it, and the changes that making it gave. */
  opening: Opening | undefined = undefined;
  openingChanges: readonly Change[] = [];

  readonly orders: Order[] = [];
  /** By node path, from their start until their outcome is stored. */
  readonly attempts = new Map<string, Attempt>();
  /** One place for each of the state's ready queues. */
  offers: (Offer | undefined)[] = [];
  /** Its part in the transaction that is under way. */
  turn: Turn | undefined = undefined;

  /** Failures of the store in a row. After one, the run gets transactions of its own, as it may be the cause. */
  failures = 0;
  /** It is being loaded, or is waiting to try the store again. */
  isSuspended = false;
  /** Events came from the store, so the attempts in this process must be compared with the state. */
  needsReconciling = false;
  /** The state may have attempts of this process on record that were never begun, as their commit seemed to fail. */
  mayHaveLostAttempts = true;
  /** The host keeps its tasks and timers to another process. */
  isForeign = false;
  /** No job is out for its ready tasks, so those that its next turn does not start must be posted. */
  owesJobs = false;
  /** The resource locks on which another process has come first. Each such refusal costs a load of the whole run. */
  contestedLocks: Set<string> | undefined = undefined;
  doubt: Doubt | undefined = undefined;

  constructor(readonly id: string) {}

  /** Roughly the bytes that it takes. */
  get weight(): number {
    return BYTES_PER_RUN + (this.state?.bytes ?? 0);
  }

  get isIdle(): boolean {
    return this.attempts.size === 0 && this.orders.length === 0 && this.failures === 0 && !this.isSuspended;
  }

  begin(opening: Opening, step: Step): void {
    this.opening = opening;
    this.state = step.state;
    this.mayHaveLostAttempts = false;
    this.openingChanges = step.finish();
  }

  /** Notes events that were read from the store. They may be this process's own, if a transaction was in doubt. */
  absorb(events: readonly StoredEvent[]): void {
    this.seq = events.at(-1)?.seq ?? this.seq;
    this.readSeq = this.seq;
    this.opening = undefined;
    this.storedAgenda = undefined;
    this.needsReconciling = true;
    this.doubt?.compareWith(events);
  }

  /** Removes and gives the orders that callers wait for. */
  takeCalls(): Order[] {
    const orders = this.orders.splice(0);
    for (const order of orders) if (!order.caller) this.orders.push(order);
    if (this.doubt)
      this.doubt.orderCount = orders.slice(0, this.doubt.orderCount).filter(({ caller }) => !caller).length;
    return orders.filter(({ caller }) => caller);
  }

  /** False if there were none. */
  rejectCalls(error: unknown): boolean {
    const calls = this.takeCalls();
    for (const { caller } of calls) caller?.reject(error);
    return calls.length > 0;
  }

  /** Forgets a state that may hold changes which were not stored. */
  unload(): void {
    this.state = undefined;
    this.seq = 0;
    this.storedAgenda = undefined;
    this.openingChanges = [];
    this.offers = [];
    this.mayHaveLostAttempts = true;
  }
}
