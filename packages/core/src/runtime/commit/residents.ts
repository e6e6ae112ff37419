import type { Dispatcher } from "../execution/dispatcher";
import { bestOffer, compareOffers } from "../execution/lane";
import { ResidentRun } from "./resident-run";

/** Roughly the memory that runs with nothing running here may take. The rest wait in the store. */
export const IDLE_BYTES = 32_000_000;
/** These stay whatever their size, so that a large run is not loaded again for each of its steps. */
const ALWAYS_KEPT = 8;

/** The runs that this process has in memory. */
export class Residents {
  private readonly runs = new Map<string, ResidentRun>();
  private readonly dismissed = new Set<ResidentRun>();
  private bytesSinceTrim = 0;

  constructor(private readonly dispatcher: Dispatcher) {}

  all(): Iterable<ResidentRun> {
    return this.runs.values();
  }

  find(id: string): ResidentRun | undefined {
    return this.runs.get(id);
  }

  /** The run, if it has an attempt in this process. */
  working(id: string): ResidentRun | undefined {
    const run = this.runs.get(id);
    return run?.attempts.size ? run : undefined;
  }

  /** Runs that keep failing stay at the front of the agenda, so a read of it must reach past them. */
  countFailing(): number {
    let failing = 0;
    for (const run of this.runs.values()) if (run.failures > 0) failing++;
    return failing;
  }

  obtain(id: string): ResidentRun {
    let run = this.runs.get(id);
    if (!run) {
      run = new ResidentRun(id);
      this.runs.set(id, run);
    }
    return run;
  }

  reweigh(run: ResidentRun): void {
    this.bytesSinceTrim += Math.max(run.weight - run.countedWeight, 0);
    run.countedWeight = run.weight;
  }

  remove(run: ResidentRun): void {
    run.unload();
    this.runs.delete(run.id);
  }

  /** Asks for a run to be dropped at the next `trim`, if it is idle then. */
  dismiss(run: ResidentRun): void {
    this.dismissed.add(run);
  }

  /** Drops dismissed runs, and the idle ones that would be served last. No transaction may be under way. */
  trim(due: ReadonlySet<ResidentRun>): void {
    const mayGo = (run: ResidentRun): boolean => run.isIdle && !due.has(run) && this.runs.get(run.id) === run;
    if (this.dismissed.size > 0) {
      for (const run of this.dismissed) if (mayGo(run)) this.leaveInStore(run);
      this.dismissed.clear();
    }
    if (this.bytesSinceTrim < IDLE_BYTES / 2) return;
    this.bytesSinceTrim = 0;
    const idle = [...this.runs.values()].filter(mayGo).map((run) => ({ run, offer: bestOffer(run) }));
    idle.sort((a, b) => {
      if (a.offer && b.offer) return compareOffers(a.offer, b.offer);
      return a.offer || b.offer ? (a.offer ? -1 : 1) : b.run.weight - a.run.weight;
    });
    let bytes = 0;
    for (const [position, { run }] of idle.entries()) {
      bytes += run.weight;
      if (bytes > IDLE_BYTES && position >= ALWAYS_KEPT) this.leaveInStore(run);
    }
    this.dispatcher.compact();
  }

  private leaveInStore(run: ResidentRun): void {
    this.dispatcher.leaveInStore(run);
    this.remove(run);
  }
}
