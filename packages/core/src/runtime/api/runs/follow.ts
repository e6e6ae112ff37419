import { FredicaError } from "../../../model/errors";
import type { LiveEvent, RunEvent } from "../../../model/events";
import { hasEnded, type Run } from "../../../model/run";
import type { RunState } from "../../../scheduler/run-state";
import { engineStopped } from "../../ports/guarded-store";
import type { RunHead } from "../../ports/store";
import { toRunEvent } from "../../records/runs/run-codec";
import { isVisible, runNotFound } from "../../records/runs/run-loader";
import type { Parts } from "../start";
import { LiveBacklog } from "./live-backlog";

export interface WaitOptions {
  /** Stops the waiting, not the run. */
  signal?: AbortSignal;
  /** "waiting" also returns when the run has nothing left but approvals and timers. */
  until?: "ended" | "waiting";
}

export interface EventsOptions {
  /** The `seq` of the last event that the caller has. Default 0. */
  after?: number;
  signal?: AbortSignal;
}

const PAGE_SIZE = 500;
/** What a reader that has stalled holds. */
const PAGE_BYTES = 128 * 1024;

type FollowParts = Pick<Parts, "store" | "loader" | "hub" | "relay" | "committer" | "dispatcher" | "watcher">;

function isPassing(error: unknown): boolean {
  return error instanceof FredicaError && error.code === "store_unavailable";
}

export function waitForRun(
  parts: FollowParts,
  id: string,
  tenantId: string | null,
  { signal, until }: WaitOptions,
): Promise<Run> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let isReading = false;
    let isStopped = false;
    const end = (): void => {
      unwatch();
      signal?.removeEventListener("abort", onAbort);
    };
    const fail = (error: unknown): void => {
      end();
      reject(error);
    };
    const onAbort = (): void => fail(signal?.reason);
    const onChange = (head: RunHead | undefined, state?: RunState): void => {
      if (isReading) return;
      if (!head || !isVisible(head, tenantId)) {
        fail(runNotFound(id));
      } else if (hasEnded(head.status) || head.status === until) {
        isReading = true;
        // Only the state of an ended run stays as it is while it is being read.
        const final = hasEnded(head.status) && (parts.loader.takeEnded(head) ?? state);
        const view = final ? parts.loader.viewEnded(final) : parts.loader.view(id, { upTo: head.seq });
        view.then((run) => {
          end();
          resolve(run);
        }, onFault);
      }
    };
    const onStop = (): void => {
      isStopped = true;
      if (!isReading) fail(engineStopped());
    };
    // A wait may have been pending for an hour, and must outlast a passing fault.
    const onFault = (error: unknown): void => {
      isReading = false;
      if (!isStopped && isPassing(error)) parts.watcher.lookAgain(error);
      else fail(error);
    };

    const unwatch = parts.hub.watch(id, { onChange, onStop });
    signal?.addEventListener("abort", onAbort);
    // A run with a task in this process is being followed already, so its end cannot have been missed.
    const local = parts.dispatcher.attemptsOf(id) && parts.committer.residents.find(id)?.state;
    if (!local || !isVisible(local.header, tenantId))
      parts.store.readRunHeads([id]).then(([head]) => onChange(head), onFault);
  });
}

/** Stored events are always read from the store, so that none is lost or doubled however slow the reader is. */
export async function* followRun(
  { store, hub, watcher, relay }: FollowParts,
  id: string,
  tenantId: string | null,
  { after = 0, signal }: EventsOptions,
): AsyncGenerator<RunEvent, void, undefined> {
  const live = new LiveBacklog();
  let cursor = after;
  let hasNews = true;
  let isKnown = false;
  let isStopped = false;
  let wake = (): void => {};
  const onAbort = (): void => wake();
  const onLive = (event: LiveEvent): void => {
    live.add(event);
    wake();
  };
  const relayed = relay.listen(id, () => cursor, onLive);
  const unwatch = hub.watch(id, {
    onChange(head) {
      hasNews ||= !head || head.seq > cursor || hasEnded(head.status);
      wake();
    },
    onLive,
    onStop() {
      isStopped = true;
      wake();
    },
  });
  signal?.addEventListener("abort", onAbort);

  try {
    for (;;) {
      signal?.throwIfAborted();
      if (isStopped) throw engineStopped();
      if (hasNews) {
        hasNews = false;
        const page = await store
          .readRun(id, { after: cursor, limit: PAGE_SIZE, bytes: PAGE_BYTES, light: true })
          .catch((error) => {
            if (!isKnown || !isPassing(error)) throw error;
            watcher.lookAgain(error);
            return "later" as const;
          });
        if (page === "later") continue;
        if (!page || !isVisible(page.run, tenantId)) throw runNotFound(id);
        isKnown = true;
        for (const event of page.events) {
          yield* live.takeDue(cursor);
          cursor = event.seq;
          relayed.note(event);
          const shown = toRunEvent(id, event);
          if (!("late" in shown)) yield shown;
        }
        if (cursor < page.run.seq) hasNews = true;
        else if (hasEnded(page.run.status)) return;
      } else if (live.hasDue(cursor)) {
        yield* live.takeDue(cursor);
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    unwatch();
    relayed.end();
    signal?.removeEventListener("abort", onAbort);
  }
}
