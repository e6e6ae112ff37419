import type { LiveEvent } from "../../model/events";
import type { StoreConnection, StoredEvent } from "../ports/store";

const ENDS_OF_ATTEMPTS = new Set<string>([
  "node.completed",
  "node.failed",
  "node.cancelled",
  "node.retrying",
  "node.interrupted",
]);
/** A relayed event is late by milliseconds, so only the newest ends can have overtaken one. */
const MOST_ENDS = 1000;

/** Carries tasks' live events to the readers of their runs in other processes, if the store can. */
export class LiveRelay {
  private readonly listeners = new Map<string, Set<(event: LiveEvent) => void>>();

  constructor(private readonly store: StoreConnection) {
    store.onBroadcast?.((message) => {
      if (this.listeners.size === 0) return;
      const event: LiveEvent = JSON.parse(message);
      for (const listener of this.listeners.get(event.run_id) ?? []) listener(event);
    });
  }

  send(event: LiveEvent): void {
    this.store.broadcast?.(JSON.stringify(event));
  }

  /** `cursor` gives the last stored event that the reader has had, and `note` must be told of each. */
  listen(
    runId: string,
    cursor: () => number,
    onLive: (event: LiveEvent) => void,
  ): { note(event: StoredEvent): void; end(): void } {
    const ends = new Map<string, number>();
    const listener = (event: LiveEvent): void => {
      if ((ends.get(event.node_id) ?? 0) <= event.seq) onLive({ ...event, seq: Math.max(event.seq, cursor()) });
    };
    const listeners = this.listeners.get(runId) ?? new Set();
    this.listeners.set(runId, listeners.add(listener));
    return {
      note(event) {
        if (event.node === null || !ENDS_OF_ATTEMPTS.has(event.type)) return;
        ends.set(event.node, event.seq);
        if (ends.size > MOST_ENDS) ends.delete(ends.keys().next().value as string);
      },
      end: () => void (listeners.delete(listener) && listeners.size === 0 && this.listeners.delete(runId)),
    };
  }
}
