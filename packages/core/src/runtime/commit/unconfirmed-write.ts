import type { StoredEvent } from "../ports/store";
import type { Order } from "./order";

const FIELDS = ["type", "at", "node", "detail", "input", "output"] as const;

/** A write that the store said had failed, and that may have been stored all the same. */
export class UnconfirmedWrite {
  private matched = 0;

  constructor(
    readonly events: readonly StoredEvent[],
    /** The orders that it carried out. */
    readonly orders: readonly Order[],
  ) {}

  get wasStored(): boolean {
    return this.matched > 0 && this.matched === this.events.length;
  }

  /** Another process may have made the same first change in the same millisecond, so every event must match. */
  compareWith(stored: readonly StoredEvent[]): void {
    for (const found of stored) {
      const position = found.seq - (this.events[0]?.seq ?? 0);
      const sent = this.events[position];
      if (!sent) continue;
      if (position === 0) this.matched = 0;
      if (FIELDS.every((field) => found[field] === sent[field])) this.matched++;
    }
  }
}
