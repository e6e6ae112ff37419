import type { CancelTimer, Clock } from "../ports/clock";

/** Fewer failures than this may be one run's fault, or a passing one. */
const FAILURES_OF_AN_OUTAGE = 3;
const LONGEST_PAUSE_MS = 1000;

/** Spaces out transactions while the store takes no write, so that a long queue of runs is not tried without end. */
export class Outage {
  private failures = 0;
  private lastSuspect: string | undefined = undefined;
  private cancelPause: CancelTimer | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    private readonly onPauseOver: () => void,
  ) {}

  get isPausing(): boolean {
    return this.cancelPause !== undefined;
  }

  /** `suspect` is the run's id, if the transaction had only one. One run that keeps failing is no outage. */
  noteFailure(suspect: string | undefined): void {
    const isSameRun = suspect !== undefined && suspect === this.lastSuspect;
    this.lastSuspect = suspect;
    if (!isSameRun) this.failures++;
    if (this.failures < FAILURES_OF_AN_OUTAGE || this.cancelPause) return;
    this.cancelPause = this.clock.after(Math.min(2 ** this.failures, LONGEST_PAUSE_MS), () => {
      this.cancelPause = undefined;
      this.onPauseOver();
    });
  }

  end(): void {
    this.failures = 0;
    this.cancelPause?.();
    this.cancelPause = undefined;
  }
}
