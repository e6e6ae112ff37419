import { quote } from "../../model/suggest";
import type { Step } from "../../scheduler/step";
import type { Committer } from "../commit/committer";
import type { EventHub } from "../commit/event-hub";
import { writeOne } from "../ports/guarded-store";
import type { Settings } from "../ports/settings";
import type { AgendaRow, StoreConnection } from "../ports/store";

const COLLECTION = "overdue_tries";
const MOST_TRIES = 5;
/** Processes that start together count as one try. */
const TOGETHER_MS = 200;

/** By run id: how many processes have taken it up at this event, and when the last did. */
type Tries = Record<string, { seq: number; count: number; at: number }>;

export interface CrashGuardParts {
  readonly settings: Settings;
  readonly store: StoreConnection;
  readonly hub: EventHub;
  readonly committer: Committer;
}

/**
 * Stops a run from killing each process that starts. A task's attempts are on record before they begin, but a crash
 * within a transaction stores nothing. So the runs that were due before this process started are noted first.
 */
export class CrashGuard {
  private readonly startedAt: number;
  private noted = new Set<string>();
  private readonly setAside = new Set<string>();

  constructor(private readonly parts: CrashGuardParts) {
    this.startedAt = parts.settings.clock.now();
  }

  get setAsideCount(): number {
    return this.setAside.size;
  }

  /** Of a page of the timers, those that may be taken up now. Any that an earlier process got no further with go alone. */
  async admit(rows: readonly AgendaRow[]): Promise<AgendaRow[]> {
    const { store, settings, committer } = this.parts;
    const isNew = ({ id, rank }: AgendaRow): boolean =>
      rank < this.startedAt && !this.noted.has(id) && !this.setAside.has(id) && !committer.residents.find(id);
    const overdue = rows.filter(isNew);
    if (overdue.length > 0) {
      const id = settings.owner ?? "";
      const stored = await store.readDocument(COLLECTION, id);
      const before: Tries = JSON.parse(stored?.body ?? "{}");
      const now = settings.clock.now();
      const tries: Tries = {};
      for (const { id, seq } of rows) if (before[id]?.seq === seq) tries[id] = before[id];
      const suspects = overdue.filter(({ id }) => tries[id] && Math.abs(now - tries[id].at) >= TOGETHER_MS);
      for (const { id, seq } of overdue) tries[id] ??= { seq, count: 1, at: now };
      let version = stored?.version ?? 0;
      // If it is refused, another process has just noted the same runs.
      const save = (): Promise<boolean> =>
        writeOne(store, {
          documents: [{ collection: COLLECTION, id, version: ++version, body: JSON.stringify(tries) }],
        });
      if (suspects.length === 0) await save();
      for (const { id, seq } of suspects) {
        const count = (tries[id]?.count ?? 0) + 1;
        tries[id] = { seq, count, at: now };
        await save();
        await this.tryAlone(id, seq, count);
      }
      this.noted = new Set(rows.map(({ id }) => id));
    }
    return rows.filter(({ id }) => !this.setAside.has(id));
  }

  private async tryAlone(id: string, seq: number, count: number): Promise<void> {
    const { committer, hub } = this.parts;
    const message = `${MOST_TRIES} processes in a row have died as they took up the run ${quote(id)}, so it may be what crashes them.`;
    if (count > MOST_TRIES + 2) {
      this.setAside.add(id);
      hub.report(new Error(`${message} It cannot even be failed, and is set aside.`));
      return;
    }
    const apply = (step: Step): void => {
      const { root } = step.state;
      if (count <= MOST_TRIES || !root.isActive || committer.residents.find(id)?.seq !== seq) return;
      step.cancelInside(root);
      step.fail(root, { code: "run_interrupted", message: `${message} Check, then resume it.` });
    };
    await new Promise((done) =>
      committer.submit(id, { apply, caller: { documents: () => [], resolve: done, reject: done } }),
    );
  }
}
