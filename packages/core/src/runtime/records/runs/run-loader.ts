import { FredicaError } from "../../../model/errors";
import type { Run } from "../../../model/run";
import { quote } from "../../../model/suggest";
import { RunState } from "../../../scheduler/run-state";
import { viewOf } from "../../../scheduler/run-view";
import { type Clock, finishInSlices, nextTurn } from "../../ports/clock";
import type { RunHead, StoreConnection, StoredEvent } from "../../ports/store";
import type { Planner } from "../definitions/planner";
import { decodeHeader, replay } from "./run-codec";

const PAGE_SIZE = 2000;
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

/** Rebuilds a run from its events, a page at a time, so that a long one does not hold up the event loop. */
export class RunLoader {
  private readonly ended = new Map<string, { state: RunState; seq: number }>();

  constructor(
    private readonly store: StoreConnection,
    private readonly planner: Planner,
    private readonly clock: Clock,
  ) {}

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

  async load(id: string, { tenantId = null, upTo, onEvents }: LoadOptions = {}): Promise<RunState | undefined> {
    let state: RunState | undefined;
    for (let after = 0, last = upTo; ; await nextTurn(this.clock)) {
      const page = await this.store.readRun(id, {
        after,
        limit: Math.min(PAGE_SIZE, (last ?? Number.POSITIVE_INFINITY) - after),
      });
      if (!page || !isVisible(page.run, tenantId)) return undefined;
      // A run's `seq` is always the end of a transaction, so stopping there never shows half a step.
      last ??= page.run.seq;
      if (!state) {
        const header = decodeHeader(page.run);
        state = new RunState(header, await this.planner.planPinned(header.pins));
      }
      for (const event of page.events) replay(state, event);
      onEvents?.(page.events);
      after += PAGE_SIZE;
      if (after >= last) return state;
    }
  }

  async require(id: string, options: LoadOptions): Promise<RunState> {
    const state = await this.load(id, options);
    if (!state) throw runNotFound(id);
    return state;
  }

  async view(id: string, options: LoadOptions): Promise<Run> {
    return finishInSlices(viewOf(await this.require(id, options)), this.clock);
  }
}
