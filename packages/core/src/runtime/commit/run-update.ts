import { advance, type Budget } from "../../scheduler/advance";
import type { HostValues } from "../../scheduler/node-scope";
import type { Change, RunState } from "../../scheduler/run-state";
import { Step } from "../../scheduler/step";
import type { AgendaEntry } from "../../scheduler/topics";
import { type Clock, TIME_SLICE_MS } from "../ports/clock";
import type { DocumentWrite, StoredEvent, Write } from "../ports/store";
import type { ResourceReading } from "../records/resource-reading";
import { encodeChanges, encodeOrigin, encodeProgress } from "../records/runs/run-codec";
import type { ResidentRun } from "./resident-run";

// These bound a transaction, so that the host's event loop keeps turning. What is left over is noted on the agenda
// in the same transaction, and done in the next.
const MOST_ORDERS = 1000;
const MOST_MOVES = 2000;

const NONE: readonly never[] = [];

/** One run's part in one transaction. */
export class Turn implements Budget {
  readonly step: Step;
  /** How many of the run's orders it carries out. They stay on the run until they are stored. */
  readonly orderCount: number;
  changes: readonly Change[] = NONE;
  events: readonly StoredEvent[] = NONE;
  agenda: readonly AgendaEntry[] = NONE;
  dueMs: number | undefined = undefined;
  write: Write | undefined = undefined;
  /** What was read of the resources whose waiters it has woken. */
  readings: ResourceReading[] | undefined = undefined;
  /** The versions that contested resource locks have within the transaction. */
  lockVersions: ReadonlyMap<string, number> | undefined = undefined;
  /** The locks that its grants of resources depend on. */
  locks: DocumentWrite[] | undefined = undefined;
  /** The topics that had ready tasks before it, for which a job is out already. */
  postedTopics: readonly string[] | undefined = undefined;
  private moves = 0;

  constructor(
    readonly run: ResidentRun,
    host: HostValues,
    private readonly clock: Clock,
    nowMs: number,
  ) {
    this.step = new Step(run.state as RunState, host, nowMs);
    this.orderCount = Math.min(run.orders.length, MOST_ORDERS);
  }

  carryOutOrders(): void {
    for (let position = 0; position < this.orderCount; position++) this.run.orders[position]?.apply(this.step, this);
    this.advance();
  }

  advance(): void {
    advance(this.step, this);
  }

  // The first moves are free, so that a pause of the process cannot split an ordinary step in two.
  allowsMove(): boolean {
    return ++this.moves <= 8 || (this.moves <= MOST_MOVES && this.clock.now() - this.step.nowMs < TIME_SLICE_MS);
  }

  /** Gathers what must be stored. */
  seal(): void {
    const { run, step } = this;
    const { state } = step;
    this.changes = run.opening ? [...run.openingChanges, ...step.finish()] : step.finish();
    this.events = encodeChanges(this.changes, run.seq);
    this.dueMs = state.dueMs;
    this.agenda = state.agenda.entries(this.dueMs);

    let documents = this.locks;
    for (let position = 0; position < this.orderCount; position++) {
      const more = run.orders[position]?.caller?.documents({ id: run.id, seq: run.seq + this.events.length });
      if (more?.length) documents = [...(documents ?? []), ...more];
    }
    if (this.events.length === 0) {
      this.write = documents && { documents };
      return;
    }
    this.write = {
      documents,
      run: {
        id: run.id,
        origin: run.opening && encodeOrigin(state.header),
        events: this.events,
        status: state.status,
        progress: encodeProgress(state),
        agenda: isSameAgenda(this.agenda, run.storedAgenda) ? undefined : this.agenda,
      },
    };
  }
}

function isSameAgenda(entries: readonly AgendaEntry[], stored: readonly AgendaEntry[] | undefined): boolean {
  return (
    entries.length === stored?.length &&
    entries.every(({ topic, rank }, position) => stored[position]?.topic === topic && stored[position].rank === rank)
  );
}
