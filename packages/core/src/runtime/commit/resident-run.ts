import type { FredicaError } from "../../model/errors";
import type { Change, RunState } from "../../scheduler/run-state";
import { Step } from "../../scheduler/step";
import type { AgendaEntry } from "../../scheduler/topics";
import type { Settings } from "../ports/settings";
import type { DocumentWrite, StoredEvent } from "../ports/store";
import { replay } from "../records/runs/run-codec";
import type { RunLoader } from "../records/runs/run-loader";
import type { Opening, Order } from "./order";
import { RunUpdate, type SealedUpdate } from "./run-update";
import { UnconfirmedWrite } from "./unconfirmed-write";

const BYTES_PER_RUN = 16_000;
/** In one transaction. */
const MOST_ORDERS = 1000;

/** A run that this process has in memory. The store stays the truth: this can be dropped and loaded again. */
export class ResidentRun {
  private loaded: RunState | undefined = undefined;
  private storedSeq = 0;
  private lastRead = 0;
  private storedAgenda: readonly AgendaEntry[] | undefined = undefined;
  /** For a run that is not stored yet: how to make it, and the changes that making it gave. */
  private opening: { readonly make: Opening; changes: readonly Change[] } | undefined = undefined;
  /** Each stays until what it did is stored. */
  private orders: Order[] = [];
  private underWay: RunUpdate | undefined = undefined;
  private sealed: SealedUpdate | undefined = undefined;
  private unconfirmed: UnconfirmedWrite | undefined = undefined;
  private contested: Map<string, DocumentWrite> | undefined = undefined;
  private failuresInARow = 0;
  private suspended = false;
  private isChosen = true;
  /** Why this process cannot work on it. */
  private refusal: unknown = undefined;

  constructor(
    readonly id: string,
    private readonly settings: Settings,
  ) {}

  /** Undefined while it has to be loaded. */
  get state(): RunState | undefined {
    return this.loaded;
  }

  /** The last event that is known to be stored, and is in `state`. 0 for a run that is not stored yet. */
  get seq(): number {
    return this.storedSeq;
  }

  /** The last of its events that was read from the store. Those after it are this process's own. */
  get readSeq(): number {
    return this.lastRead;
  }

  /** Its part in the transaction that is under way. */
  get update(): RunUpdate | undefined {
    return this.underWay;
  }

  /** Of the store, in a row. After one, the run gets transactions of its own, as it may be the cause. */
  get failures(): number {
    return this.failuresInARow;
  }

  /** The locks on which another process has come first. Each such refusal costs a load of the whole run. */
  get contestedLocks(): Iterable<DocumentWrite> | undefined {
    return this.contested?.values();
  }

  get isNew(): boolean {
    return this.opening !== undefined;
  }

  /** It is being loaded, or is waiting to try the store again. */
  get isSuspended(): boolean {
    return this.suspended;
  }

  /** Its tasks and timers are for another process. */
  get isForeign(): boolean {
    return !this.isChosen || this.loaded?.header.owner !== this.settings.owner;
  }

  get hasOrders(): boolean {
    return this.orders.length > 0;
  }

  get hasCaller(): boolean {
    return this.orders.some(({ caller }) => caller);
  }

  /** Roughly the bytes that it takes. */
  get weight(): number {
    return BYTES_PER_RUN + (this.loaded?.memory ?? 0);
  }

  add(order: Order): void {
    if (this.refusal) order.caller?.reject(this.refusal);
    else this.orders.push(order);
  }

  begin(make: Opening, step: Step): void {
    this.opening = { make, changes: step.finish() };
    this.loaded = step.state;
  }

  /** Leaves it with no state if the store has no such run. */
  async load(loader: RunLoader): Promise<void> {
    this.suspended = true;
    const state = await loader.load(this.id, { onEvents: (events) => this.noteRead(events) });
    if (state && this.settings.worksOn) this.isChosen = await this.settings.worksOn(this.id);
    this.loaded = state;
    if (!state && this.opening) this.begin(this.opening.make, this.opening.make());
    this.suspended = false;
  }

  /** Forgets a state that may hold changes which were not stored. */
  unload(): void {
    this.loaded = undefined;
    this.storedSeq = 0;
    this.storedAgenda = undefined;
    this.underWay = undefined;
    this.sealed = undefined;
  }

  /** Takes in what other processes have stored. */
  catchUp(events: readonly StoredEvent[]): void {
    for (const event of events) replay(this.loaded as RunState, event);
    this.noteRead(events);
  }

  /** Gives the events of a write that failed and was stored all the same. Its orders must not be carried out again. */
  settleUnconfirmed(): readonly StoredEvent[] | undefined {
    const { unconfirmed } = this;
    this.unconfirmed = undefined;
    if (!unconfirmed?.wasStored) return undefined;
    const done = new Set(unconfirmed.orders);
    this.confirm(this.orders.filter((order) => done.has(order)).length);
    return unconfirmed.events;
  }

  beginUpdate(nowMs: number, room: number): RunUpdate {
    const step = new Step(this.loaded as RunState, this.settings.host, nowMs, room);
    this.underWay = new RunUpdate(step, this.orders.slice(0, MOST_ORDERS), this.settings);
    return this.underWay;
  }

  /** Undefined if it has no part in the transaction. */
  seal(): SealedUpdate | undefined {
    this.sealed ??= this.underWay?.seal(this.storedSeq, this.opening?.changes, this.storedAgenda);
    return this.sealed;
  }

  onStored({ events, write, agenda }: SealedUpdate): void {
    const { orders } = this.underWay as RunUpdate;
    this.underWay = undefined;
    this.sealed = undefined;
    this.storedSeq += events.length;
    this.failuresInARow = 0;
    this.opening = undefined;
    if (write?.run) this.storedAgenda = agenda;
    this.confirm(orders.length);
  }

  /** A document was refused. The callers try again, and the other orders are carried out without them. */
  onRefused(): void {
    for (const lock of this.underWay?.locks ?? []) this.contested = (this.contested ?? new Map()).set(lock.id, lock);
    for (const { caller } of this.takeCalls()) caller?.resolve(undefined);
  }

  /** The store has failed, and may have taken the write or not. It waits until `resume`. */
  onFailed(): void {
    const { underWay, sealed } = this;
    if (underWay && sealed?.write) this.unconfirmed = new UnconfirmedWrite(sealed.events, underWay.orders);
    this.suspended = true;
    // A new run is made only twice. If it was stored after all, the next load finds it; if not, it is forgotten.
    if (++this.failuresInARow > 1) this.opening = undefined;
  }

  /** It takes no order from now on. */
  setAside(refusal: unknown): void {
    this.onFailed();
    this.rejectCalls(refusal);
    this.orders = [];
    this.refusal = refusal;
  }

  resume(): void {
    this.suspended = false;
  }

  /** False if there were none. */
  rejectCalls(error: unknown): boolean {
    const calls = this.takeCalls();
    for (const { caller } of calls) caller?.reject(error);
    return calls.length > 0;
  }

  dropOrders(error: FredicaError): void {
    this.rejectCalls(error);
    for (const order of this.orders.splice(0)) order.onDropped?.(error);
  }

  private takeCalls(): Order[] {
    const calls = this.orders.filter(({ caller }) => caller);
    this.orders = this.orders.filter(({ caller }) => !caller);
    return calls;
  }

  private confirm(count: number): void {
    for (const order of this.orders.splice(0, count)) {
      order.caller?.resolve(this.loaded);
      order.onStored?.();
    }
  }

  /** The events may be this process's own, if a write was unconfirmed. */
  private noteRead(events: readonly StoredEvent[]): void {
    this.storedSeq = events.at(-1)?.seq ?? this.storedSeq;
    this.lastRead = this.storedSeq;
    this.opening = undefined;
    this.storedAgenda = undefined;
    this.unconfirmed?.compareWith(events);
  }
}
