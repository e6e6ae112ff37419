import { EventEmitter } from "eventemitter3";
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
  /** By run id. */
  private readonly listeners = new EventEmitter<Record<string, [LiveEvent]>>();
  private listening = 0;

  constructor(private readonly store: StoreConnection) {
    store.onBroadcast?.((message) => {
      if (this.listening === 0) return;
      const event: LiveEvent = JSON.parse(message);
      this.listeners.emit(event.run_id, event);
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
    this.listeners.on(runId, listener);
    this.listening++;
    return {
      note(event) {
        if (event.node === null || !ENDS_OF_ATTEMPTS.has(event.type)) return;
        ends.set(event.node, event.seq);
        if (ends.size > MOST_ENDS) ends.delete(ends.keys().next().value as string);
      },
      end: () => {
        this.listeners.off(runId, listener);
        this.listening--;
      },
    };
  }
}
