import type { FredicaError } from "../../model/errors";
import type { Change, RunState } from "../../scheduler/run-state";
import { Step } from "../../scheduler/step";
import type { AgendaEntry } from "../../scheduler/topics";
import type { Settings } from "../ports/settings";
import type { DocumentWrite, StoredEvent, Write } from "../ports/store";
import { replay } from "../records/runs/run-codec";
import type { RunLoader } from "../records/runs/run-loader";
import type { Opening, Order } from "./order";
import { RunUpdate, type SealedUpdate } from "./run-update";
import { UnconfirmedWrite } from "./unconfirmed-write";

const BYTES_PER_RUN = 16_000;
/** In one transaction. */
const MOST_ORDERS = 1000;

/** A run that this process has in memory. The store stays the truth: this can be dropped and loaded again. */
export type ResidentRun = Readonly<Resident>;

export const newResidentRun = (id: string, settings: Settings): ResidentRun => new Resident(id, settings);

/** Not exported, so that only its own methods change its fields. */
class Resident {
  /** Undefined while it has to be loaded. */
  state: RunState | undefined = undefined;
  /** The last event that is known to be stored, and is in `state`. 0 for a run that is not stored yet. */
  seq = 0;
  /** The last of its events that was read from the store. Those after it are this process's own. */
  readSeq = 0;
  /** Its part in the transaction that is under way. */
  update: RunUpdate | undefined = undefined;
  /** What that part comes to, once all is decided. */
  sealed: SealedUpdate | undefined = undefined;
  /** Of the store, in a row. After one, the run gets transactions of its own, as it may be the cause. */
  failures = 0;
  /** It is being loaded, or is waiting to try the store again. */
  isSuspended = false;
  /** Its tasks and timers are for another process. */
  isForeign = false;
  /** Roughly the bytes that it took when it was last weighed. */
  weight = 0;
  /** The locks on which another process has come first. Each such refusal costs a load of the whole run. */
  contestedLocks: ReadonlyMap<string, DocumentWrite> | undefined = undefined;
  private storedAgenda: readonly AgendaEntry[] | undefined = undefined;
  /** For a run that is not stored yet: how to make it, and the changes that making it gave. */
  private opening: { readonly make: Opening; changes: readonly Change[] } | undefined = undefined;
  /** Each stays until what it did is stored. */
  private orders: Order[] = [];
  private unconfirmed: UnconfirmedWrite | undefined = undefined;
  /** Why this process cannot work on it. */
  private refusal: unknown = undefined;

  constructor(
    readonly id: string,
    private readonly settings: Settings,
  ) {}

  get isNew(): boolean {
    return this.opening !== undefined;
  }

  get hasOrders(): boolean {
    return this.orders.length > 0;
  }

  get hasCaller(): boolean {
    return this.orders.some(({ caller }) => caller);
  }

  /** Gives the bytes that it has gained. */
  reweigh(): number {
    const before = this.weight;
    this.weight = this.state ? BYTES_PER_RUN + this.state.memory : 0;
    return this.weight - before;
  }

  add(order: Order): void {
    if (this.refusal) order.caller?.reject(this.refusal);
    else this.orders.push(order);
  }

  begin(make: Opening, step: Step): void {
    this.opening = { make, changes: step.finish() };
    this.state = step.state;
    this.isForeign = step.state.header.owner !== this.settings.owner;
  }

  /** Leaves it with no state if the store has no such run. */
  async load(loader: RunLoader): Promise<void> {
    this.isSuspended = true;
    const state = await loader.load(this.id, { onEvents: (events) => this.noteRead(events) });
    const { owner, worksOn } = this.settings;
    if (state) this.isForeign = state.header.owner !== owner || (worksOn !== undefined && !(await worksOn(this.id)));
    this.state = state;
    if (!state && this.opening) this.begin(this.opening.make, this.opening.make());
    this.isSuspended = false;
  }

  /** Forgets a state that may hold changes which were not stored. */
  unload(): void {
    this.state = undefined;
    this.seq = 0;
    this.storedAgenda = undefined;
    this.update = undefined;
    this.sealed = undefined;
  }

  /** Takes in what other processes have stored. */
  catchUp(events: readonly StoredEvent[]): void {
    for (const event of events) replay(this.state as RunState, event);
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
    const step = new Step(this.state as RunState, this.settings.host, nowMs, room);
    this.update = new RunUpdate(step, this.orders.slice(0, MOST_ORDERS), this.settings);
    return this.update;
  }

  /** Undefined if the transaction has nothing to store of it. */
  seal(): Write | undefined {
    this.sealed = this.update?.seal(this.seq, this.opening?.changes, this.storedAgenda);
    return this.sealed?.write;
  }

  onStored({ events, write, agenda }: SealedUpdate): void {
    const { orders } = this.update as RunUpdate;
    this.update = undefined;
    this.sealed = undefined;
    this.seq += events.length;
    this.failures = 0;
    this.opening = undefined;
    if (write?.run) this.storedAgenda = agenda;
    this.confirm(orders.length);
  }

  /** A document was refused. The callers try again, and the other orders are carried out without them. */
  onRefused(): void {
    for (const lock of this.update?.locks ?? []) this.contestedLocks = new Map(this.contestedLocks).set(lock.id, lock);
    for (const { caller } of this.takeCalls()) caller?.resolve(undefined);
  }

  /** The store has failed, and may have taken the write or not. It waits until `resume`. */
  onFailed(): void {
    const { update, sealed } = this;
    if (update && sealed?.write) this.unconfirmed = new UnconfirmedWrite(sealed.events, update.orders);
    this.isSuspended = true;
    // A new run is made only twice. If it was stored after all, the next load finds it; if not, it is forgotten.
    if (++this.failures > 1) this.opening = undefined;
  }

  /** It takes no order from now on. */
  setAside(refusal: unknown): void {
    this.onFailed();
    this.rejectCalls(refusal);
    this.orders = [];
    this.refusal = refusal;
  }

  resume(): void {
    this.isSuspended = false;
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
    this.orders.splice(0, count).forEach((order) => {
      order.caller?.resolve(this.state);
      order.onStored?.();
    });
  }

  /** The events may be this process's own, if a write was unconfirmed. */
  private noteRead(events: readonly StoredEvent[]): void {
    this.seq = events.at(-1)?.seq ?? this.seq;
    this.readSeq = this.seq;
    this.opening = undefined;
    this.storedAgenda = undefined;
    this.unconfirmed?.compareWith(events);
  }
}
