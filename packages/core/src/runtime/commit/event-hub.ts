import { isPromise } from "node:util/types";
import { EventEmitter } from "eventemitter3";
import { messageOf } from "../../model/errors";
import type { LiveEvent, RunEvent } from "../../model/events";
import type { RunState } from "../../scheduler/run-state";
import type { RunHead, StoredEvent } from "../ports/store";
import { toRunEvent } from "../records/runs/run-codec";

export interface EngineEvents {
  /** Every event that this process commits, after the commit, and the live events of its tasks. */
  event: RunEvent;
  /** A fault that no call is waiting for, such as a failing store or a listener that throws. The engine goes on. */
  error: Error;
}

export type Listener<Name extends keyof EngineEvents> = (value: EngineEvents[Name]) => unknown;

/** Follows one run, whichever process advances it. */
export interface RunWatcher {
  /** `head` is undefined if there is no such run. `state` is given when this process has it at that very point. */
  onChange(head: RunHead | undefined, state?: RunState): void;
  onLive?(event: LiveEvent): void;
  onStop(): void;
}

const channelOf = (name: string, tenantId: string | null): string => (tenantId === null ? name : `${name} ${tenantId}`);

/** Tells listeners and watchers what has happened, and keeps their faults from reaching any run. */
export class EventHub {
  private readonly listeners = new EventEmitter<string>();
  /** By run id. */
  private readonly watchers = new EventEmitter<Record<string, [tell: (watcher: RunWatcher) => void]>>();
  private lastWarning = "";

  on(name: keyof EngineEvents | "documents", listener: (value: never) => unknown, tenantId: string | null): () => void {
    this.listeners.on(channelOf(name, tenantId), listener as () => void);
    return () => this.off(name, listener, tenantId);
  }

  off(name: string, listener: (value: never) => unknown, tenantId: string | null): void {
    // Without a listener, the emitter would remove them all.
    if (listener) this.listeners.off(channelOf(name, tenantId), listener as () => void);
  }

  hintOfDocuments(): void {
    this.callAll("documents", undefined, this.report);
  }

  /** Gives the function that ends the watch. */
  watch(runId: string, watcher: RunWatcher): () => void {
    const listener = (tell: (watcher: RunWatcher) => void): void => tell(watcher);
    this.watchers.on(runId, listener);
    return () => void this.watchers.off(runId, listener);
  }

  watchedRuns(): string[] {
    return this.watchers.eventNames();
  }

  committed({ header }: RunState, events: readonly StoredEvent[]): void {
    const { listeners } = this;
    const { tenant_id } = header;
    if (!listeners.listenerCount("event") && !(tenant_id && listeners.listenerCount(channelOf("event", tenant_id))))
      return;
    for (const event of events) this.announce(header, toRunEvent(header.id, event));
  }

  /** This process has the run's state, as it was stored up to `seq`. */
  advanced(state: RunState, seq: number): void {
    const { id, tenant_id } = state.header;
    this.changed(id, { id, seq, status: state.status, tenant_id }, state);
  }

  changed(runId: string, head: RunHead | undefined, state?: RunState): void {
    this.watchers.emit(runId, (watcher) => watcher.onChange(head, state));
  }

  live(run: { tenant_id: string | null }, event: LiveEvent): void {
    this.announce(run, event);
    this.watchers.emit(event.run_id, (watcher) => watcher.onLive?.(event));
  }

  stop(): void {
    for (const runId of this.watchedRuns()) this.watchers.emit(runId, (watcher) => watcher.onStop());
  }

  readonly report = (thrown: unknown): void => {
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    if (this.listeners.listenerCount("error") === 0) this.warn(error);
    else this.callAll("error", error, this.warn);
  };

  private readonly warn = (thrown: unknown): void => {
    const message = messageOf(thrown);
    if (message !== this.lastWarning) process.emitWarning(message, "FredicaWarning");
    this.lastWarning = message;
  };

  private announce({ tenant_id }: { tenant_id: string | null }, event: RunEvent): void {
    this.callAll("event", event, this.report);
    if (tenant_id !== null) this.callAll(channelOf("event", tenant_id), event, this.report);
  }

  /** `emit` would stop at the first listener that throws. */
  private callAll(channel: string, value: unknown, onError: (error: unknown) => void): void {
    for (const listener of this.listeners.listeners(channel)) {
      try {
        const result: unknown = listener(value);
        if (result !== undefined && isPromise(result)) result.catch(onError);
      } catch (error) {
        onError(error);
      }
    }
  }
}
