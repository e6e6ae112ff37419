import pLimit, { type LimitFunction } from "p-limit";
import { FredicaError } from "../../../model/errors";
import { type Limits, outOfMemory } from "../../../model/limits";
import type { Run } from "../../../model/run";
import { quote } from "../../../model/suggest";
import type { Work } from "../../../model/work";
import { RunState } from "../../../scheduler/run-state";
import { viewOf } from "../../../scheduler/run-view";
import { type Clock, finishInSlices, nextTurn } from "../../ports/clock";
import type { RunHead, StoreConnection, StoredEvent, StoredRun } from "../../ports/store";
import type { Planner } from "../definitions/planner";
import { decodeHeader, replay } from "./run-codec";

const PAGE_SIZE = 2000;
const PAGE_BYTES = 512 * 1024;
/** Limits on the ended runs that are kept, for a caller who starts a run and comes back to wait for it. */
const MOST_ENDED_RUNS = 256;
const LARGEST_ENDED_BYTES = 32_000;

export function runNotFound(id: string): FredicaError {
  return new FredicaError("run_not_found", `There is no run with the id ${quote(id)}.`, { id });
}

/** The engine itself sees every run; a tenant sees only its own. */
export function isVisible(run: { readonly tenant_id: string | null }, tenantId: string | null): boolean {
  return tenantId === null || run.tenant_id === tenantId;
}

export interface LoadOptions {
  readonly tenantId?: string | null;
  /** Gives the run as it was after this event. */
  readonly upTo?: number;
  readonly onEvents?: (events: readonly StoredEvent[]) => void;
}

interface Page {
  readonly run: StoredRun;
  readonly events: StoredEvent[];
}

/** Whether a first page holds all of a run up to `seq`, and is small. A page ends with the event that fills it. */
function isWhole({ events }: Page, seq: number): boolean {
  const { input, output } = events.at(-1) ?? {};
  return events.length >= seq && (input?.length ?? 0) + (output?.length ?? 0) < PAGE_BYTES;
}

/** Rebuilds a run from its events, a page at a time, so that a long one does not hold up the event loop. */
export class RunLoader {
  private readonly ended = new Map<string, { state: RunState; seq: number }>();
  /** The reads of large runs, which take turns. Each holds a whole run, and callers may come by the hundred. */
  private readonly largeReads = pLimit(1);
  /** These come one by one too, so that each run can be left in the store again before the next. */
  private readonly largeLoads = pLimit(1);
  /** A first page may hold a whole result, and nothing says so beforehand. */
  private readonly firstPages: LimitFunction;
  /** What the last of them loaded, while others wait that may want it too. */
  private shared: { state: RunState; seq: number } | undefined = undefined;

  constructor(
    private readonly store: StoreConnection,
    private readonly planner: Planner,
    private readonly clock: Clock,
    private readonly limits: Limits,
  ) {
    this.firstPages = pLimit(Math.max(Math.floor(limits.memoryBytes / (4 * limits.resultBytes + 1)), 2));
  }

  /** Keeps the state of a run that has ended, as it was stored up to `seq`. Nothing may change it afterwards. */
  keepEnded(state: RunState, seq: number): void {
    if (state.bytes > LARGEST_ENDED_BYTES) return;
    if (this.ended.size >= MOST_ENDED_RUNS) this.ended.delete(this.ended.keys().next().value as string);
    this.ended.set(state.header.id, { state, seq });
  }

  /** The kept state, once. It takes the head that the store gave just now, so a deleted run is never given. */
  takeEnded({ id, seq }: RunHead): RunState | undefined {
    const kept = this.ended.get(id);
    this.ended.delete(id);
    return kept?.seq === seq ? kept.state : undefined;
  }

  async load(id: string, options: LoadOptions = {}): Promise<RunState | undefined> {
    let page = await this.firstPages(() => this.readPage(id, 0, options.upTo));
    if (!page || !isVisible(page.run, options.tenantId ?? null)) return undefined;
    if (isWhole(page, page.run.seq)) return this.replayFrom(page, options);
    // Those that wait hold nothing.
    if (this.largeLoads.activeCount > 0) page = undefined;
    return this.largeLoads(async () => {
      await nextTurn(this.clock);
      page ??= await this.readPage(id, 0, options.upTo);
      return page && this.replayFrom(page, options);
    });
  }

  async require(id: string, options: LoadOptions): Promise<RunState> {
    const state = await this.load(id, options);
    if (!state) throw runNotFound(id);
    return state;
  }

  view(id: string, options: LoadOptions): Promise<Run> {
    return this.read(id, options, viewOf);
  }

  /** The view of a state that no longer changes. */
  viewEnded(state: RunState): Promise<Run> {
    const view = (): Promise<Run> => finishInSlices(viewOf(state), this.clock);
    return state.bytes > PAGE_BYTES ? this.inTurn(view) : view();
  }

  /** What `look` makes of a run's state, which it must not change or keep. */
  async read<Result>(id: string, options: LoadOptions, look: (state: RunState) => Work<Result>): Promise<Result> {
    const { tenantId = null, upTo } = options;
    let page = await this.firstPages(() => this.readPage(id, 0, upTo));
    if (!page || !isVisible(page.run, tenantId)) throw runNotFound(id);
    const seq = upTo ?? page.run.seq;
    const load = async (): Promise<RunState> => {
      const state = await (page ? this.replayFrom(page, { upTo: seq }) : this.load(id, { upTo: seq }));
      if (!state) throw runNotFound(id);
      return state;
    };
    if (isWhole(page, seq)) return finishInSlices(look(await load()), this.clock);

    // Those that wait hold nothing.
    if (this.largeReads.activeCount > 0) page = undefined;
    return this.inTurn(async () => {
      if (this.shared?.state.header.id !== id || this.shared.seq !== seq) this.shared = undefined;
      this.shared ??= { state: await load(), seq };
      return finishInSlices(look(this.shared.state), this.clock);
    });
  }

  private inTurn<Result>(read: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      void this.largeReads(async () => {
        await read().then(resolve, reject);
        // Its caller gets the time to send the result away.
        if (this.largeReads.pendingCount > 0) await nextTurn(this.clock);
        else this.shared = undefined;
      });
    });
  }

  private readPage(id: string, after: number, upTo = Number.POSITIVE_INFINITY): Promise<Page | undefined> {
    return this.store.readRun(id, { after, limit: Math.min(PAGE_SIZE, upTo - after), bytes: PAGE_BYTES });
  }

  /** Undefined if the run is deleted meanwhile. */
  private async replayFrom(first: Page, { upTo, onEvents }: LoadOptions): Promise<RunState | undefined> {
    // A run's `seq` is always the end of a transaction, so stopping there never shows half a step.
    const last = Math.min(upTo ?? first.run.seq, first.run.seq);
    const header = decodeHeader(first.run);
    const state = new RunState(header, await this.planner.planPinned(header.pins));
    for (let page: Page | undefined = first, after = 0; page; page = await this.readPage(header.id, after, last)) {
      for (const event of page.events) replay(state, event);
      // A process with more memory may have let it grow so. No run of this one's gets much past the limit.
      if (state.memory > 1.5 * this.limits.memoryBytes) {
        throw outOfMemory(`The run ${quote(header.id)} is set aside, as it needs over`, state.memory, this.limits);
      }
      onEvents?.(page.events);
      after += page.events.length;
      if (after >= last || page.events.length === 0) return state;
      await nextTurn(this.clock);
    }
    return undefined;
  }
}
