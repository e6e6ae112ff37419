import { isPromise } from "node:util/types";
import { messageOf } from "../../model/errors";
import type { LiveEvent, RunEvent } from "../../model/events";
import type { RunState } from "../../scheduler/run-state";
import type { RunHead, StoredEvent } from "../ports/store";
import { toRunEvent } from "../records/runs/run-codec";
import { isVisible } from "../records/runs/run-loader";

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

interface Subscription {
  readonly listener: (value: never) => unknown;
  readonly tenantId: string | null;
}

/** Tells listeners and watchers what has happened, and keeps their faults from reaching any run. */
export class EventHub {
  private readonly subscriptions: Record<keyof EngineEvents, readonly Subscription[]> = { event: [], error: [] };
  private readonly watchers = new Map<string, Set<RunWatcher>>();
  private readonly documentListeners = new Set<() => unknown>();
  private lastWarning = "";

  on<Name extends keyof EngineEvents>(name: Name, listener: Listener<Name>, tenantId: string | null): void {
    this.subscriptions[name] = [...this.subscriptions[name], { listener, tenantId }];
  }

  off<Name extends keyof EngineEvents>(name: Name, listener: Listener<Name>, tenantId: string | null): void {
    this.subscriptions[name] = this.subscriptions[name].filter(
      (it) => it.listener !== listener || it.tenantId !== tenantId,
    );
  }

  onDocuments(listener: () => unknown): () => void {
    this.documentListeners.add(listener);
    return () => void this.documentListeners.delete(listener);
  }

  hintOfDocuments(): void {
    for (const listener of this.documentListeners) callSafely(listener, undefined, this.report);
  }

  /** Gives the function that ends the watch. */
  watch(runId: string, watcher: RunWatcher): () => void {
    const watchers = this.watchers.get(runId) ?? new Set();
    this.watchers.set(runId, watchers.add(watcher));
    return () => {
      if (watchers.delete(watcher) && watchers.size === 0) this.watchers.delete(runId);
    };
  }

  watchedRuns(): Iterable<string> {
    return this.watchers.keys();
  }

  committed({ header }: RunState, events: readonly StoredEvent[]): void {
    if (this.subscriptions.event.length === 0) return;
    for (const event of events) this.announce(header, toRunEvent(header.id, event));
  }

  /** This process has the run's state, as it was stored up to `seq`. */
  advanced(state: RunState, seq: number): void {
    const { id, tenant_id } = state.header;
    this.changed(id, { id, seq, status: state.status, tenant_id }, state);
  }

  changed(runId: string, head: RunHead | undefined, state?: RunState): void {
    this.watchers.get(runId)?.forEach((watcher) => void watcher.onChange(head, state));
  }

  live(run: { tenant_id: string | null }, event: LiveEvent): void {
    this.announce(run, event);
    for (const watcher of this.watchers.get(event.run_id) ?? []) watcher.onLive?.(event);
  }

  stop(): void {
    for (const watchers of this.watchers.values()) for (const watcher of watchers) watcher.onStop();
  }

  readonly report = (thrown: unknown): void => {
    const error = thrown instanceof Error ? thrown : new Error(messageOf(thrown));
    for (const { listener } of this.subscriptions.error) callSafely(listener, error, this.warn);
    if (this.subscriptions.error.length === 0) this.warn(error);
  };

  private readonly warn = (thrown: unknown): void => {
    const message = messageOf(thrown);
    if (message !== this.lastWarning) process.emitWarning(message, "FredicaWarning");
    this.lastWarning = message;
  };

  private announce(run: { tenant_id: string | null }, event: RunEvent): void {
    for (const { listener, tenantId } of this.subscriptions.event) {
      if (isVisible(run, tenantId)) callSafely(listener, event, this.report);
    }
  }
}

function callSafely(listener: Subscription["listener"], value: unknown, onError: (error: unknown) => void): void {
  try {
    const result = listener(value as never);
    if (result !== undefined && isPromise(result)) result.catch(onError);
  } catch (error) {
    onError(error);
  }
}
