import { advance, type Budget } from "../../scheduler/advance";
import type { Change } from "../../scheduler/run-state";
import type { Step } from "../../scheduler/step";
import { type AgendaEntry, fileUnder } from "../../scheduler/topics";
import { TIME_SLICE_MS } from "../ports/clock";
import type { Settings } from "../ports/settings";
import type { DocumentWrite, StoredEvent, Write } from "../ports/store";
import { encodeChanges, encodeOrigin, encodeProgress } from "../records/runs/run-codec";
import type { Order } from "./order";

// This and the time slice bound a transaction, so that the host's event loop keeps turning. What is left over is noted
// on the agenda in the same transaction, and done in the next.
const MOST_MOVES = 2000;

/** What a transaction stores of one run. */
export interface SealedUpdate {
  readonly changes: readonly Change[];
  readonly events: readonly StoredEvent[];
  readonly agenda: readonly AgendaEntry[];
  readonly dueMs: number | undefined;
  readonly write: Write | undefined;
}

/** One run's part in one transaction. */
export class RunUpdate implements Budget {
  /** The locks that its grants of resources depend on. */
  readonly locks: DocumentWrite[] = [];
  private moves = 0;

  constructor(
    readonly step: Step,
    readonly orders: readonly Order[],
    private readonly settings: Pick<Settings, "clock" | "owner">,
  ) {}

  carryOutOrders(): void {
    const { orders, step } = this;
    for (let position = 0; position < orders.length; position++) orders[position]?.apply(step);
    this.advance();
  }

  advance(): void {
    advance(this.step, this);
  }

  allowsMove(): boolean {
    // Another owner's nodes are rendered with its own `paths` and `config`.
    if (this.step.state.header.owner !== this.settings.owner) return false;
    // The first moves are free, so that a pause of the process cannot split an ordinary step in two.
    if (++this.moves <= 8) return true;
    return this.moves <= MOST_MOVES && this.settings.clock.now() - this.step.nowMs < TIME_SLICE_MS;
  }

  /** Gathers what must be stored after the event `seq`. `first` are the changes that made the run, if it is new. */
  seal(seq: number, first: readonly Change[] | undefined, stored: readonly AgendaEntry[] | undefined): SealedUpdate {
    const { state } = this.step;
    const { header, dueMs, status } = state;
    const changes = first ? [...first, ...this.step.finish()] : this.step.finish();
    const events = encodeChanges(changes, seq);
    const agenda = fileUnder(header.owner, state.agenda.entries(dueMs));

    let documents = this.locks.length > 0 ? this.locks : undefined;
    for (let position = 0; position < this.orders.length; position++) {
      const more = this.orders[position]?.caller?.documents({ id: header.id, seq: seq + events.length });
      if (more?.length) documents = [...(documents ?? []), ...more];
    }
    if (events.length === 0) return { changes, events, agenda, dueMs, write: documents && { documents } };
    const run = {
      id: header.id,
      origin: first && encodeOrigin(header),
      events,
      status,
      progress: encodeProgress(state),
      agenda: isSameAgenda(agenda, stored) ? undefined : agenda,
    };
    return { changes, events, agenda, dueMs, write: { documents, run } };
  }
}

function isSameAgenda(entries: readonly AgendaEntry[], stored: readonly AgendaEntry[] | undefined): boolean {
  return (
    entries.length === stored?.length &&
    entries.every(({ topic, rank }, position) => stored[position]?.topic === topic && stored[position].rank === rank)
  );
}
