import type { Settings } from "../ports/settings";
import { newResidentRun, type ResidentRun } from "./resident-run";
import { compareStandings, type TaskStarter } from "./task-starter";

/** Roughly the memory that runs with nothing running here may take. The rest wait in the store. */
export const IDLE_BYTES = 32_000_000;
/** These stay whatever their size, so that a large run is not loaded again for each of its steps. */
const ALWAYS_KEPT = 8;

/** The runs that this process has in memory. */
export class Residents {
  /** The runs take all the memory that they may. Until some have gone, no more is taken on. */
  isFull = false;
  private readonly runs = new Map<string, ResidentRun>();
  private bytes = 0;
  private bytesSinceTrim = 0;

  constructor(private readonly settings: Settings) {}

  get needsTrim(): boolean {
    return this.isFull || this.bytesSinceTrim >= IDLE_BYTES / 2;
  }

  all(): Iterable<ResidentRun> {
    return this.runs.values();
  }

  find(id: string): ResidentRun | undefined {
    return this.runs.get(id);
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
      run = newResidentRun(id, this.settings);
      this.runs.set(id, run);
    }
    return run;
  }

  reweigh(run: ResidentRun): void {
    const gain = run.reweigh();
    this.bytes += gain;
    this.isFull = this.bytes > this.settings.host.limits.memoryBytes;
    if (gain > 0) this.bytesSinceTrim += gain;
  }

  remove(run: ResidentRun): void {
    this.runs.delete(run.id);
  }

  /** The memory past which a run begins nothing more. It shrinks only for runs that cannot leave, as their tasks are running. */
  roomFor(run: ResidentRun, starter: TaskStarter | undefined): number {
    const { memoryBytes } = this.settings.host.limits;
    if (!this.isFull || !starter?.hasAttempts(run)) return memoryBytes / 2;
    let held = 0;
    for (const other of this.runs.values()) if (other !== run && starter.hasAttempts(other)) held += other.weight;
    return Math.min(memoryBytes / 2, Math.max(1.25 * memoryBytes - held, memoryBytes / 100));
  }

  /** Of the runs that may go, those that would be served last and that there is no room for. */
  surplus(mayGo: (run: ResidentRun) => boolean, starter: TaskStarter | undefined): ResidentRun[] {
    this.bytesSinceTrim = 0;
    const idle = [...this.runs.values()].filter(mayGo).map((run) => ({ run, standing: starter?.standingOf(run) }));
    idle.sort((a, b) => {
      if (a.standing && b.standing) return compareStandings(a.standing, b.standing);
      return a.standing || b.standing ? (a.standing ? -1 : 1) : b.run.weight - a.run.weight;
    });
    if (this.isFull) {
      // One run that has work stays, so that it can end and free the memory.
      const kept = idle.find(({ run, standing }) => standing || run.state?.dueMs === 0);
      return idle.flatMap((each) => (each === kept ? [] : [each.run]));
    }
    let bytes = 0;
    return idle.flatMap(({ run }, position) => {
      bytes += run.weight;
      return bytes > IDLE_BYTES && position >= ALWAYS_KEPT ? [run] : [];
    });
  }
}
