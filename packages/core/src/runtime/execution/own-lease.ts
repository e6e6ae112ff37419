import type { Settings } from "../ports/settings";

/** The lease under which all of this process's attempts run. */
export class OwnLease {
  id: number | undefined = undefined;
  /** When the last renewal was asked for, in Unix milliseconds. */
  renewedAt = 0;

  constructor(private readonly settings: Pick<Settings, "clock" | "leaseMs">) {}

  /** Undefined while it may have run out, as after a freeze: an attempt begun under it could be taken at once. */
  get current(): number | undefined {
    const { clock, leaseMs } = this.settings;
    return clock.now() < this.renewedAt + leaseMs ? this.id : undefined;
  }
}
