import type { RunEvent } from "@fredica/core/model";
import type { KitClient } from "./client";
import { StreamPermit } from "./stream-permit";

const CATCH_UP_MS = 1000;
const REST_MS = 2500;

/**
 * Follows a stream without using up the browser's connections. With no permit it connects only briefly, and only
 * while it is in view. So `open` is called many times, and must go on from where it was.
 */
export async function* followSparingly<Item>(
  open: (signal: AbortSignal) => AsyncIterable<Item>,
  signal: AbortSignal,
): AsyncGenerator<Item> {
  const permit = new StreamPermit();
  try {
    for (;;) {
      const cut = new AbortController();
      let timer: ReturnType<typeof setTimeout> | undefined;
      const review = (): void => {
        timer ??= permit.getState().isHeld ? undefined : setTimeout(() => cut.abort(), CATCH_UP_MS);
      };
      const unsubscribe = permit.subscribe(review);
      review();
      try {
        return yield* open(AbortSignal.any([signal, cut.signal]));
      } catch (error) {
        if (signal.aborted || !cut.signal.aborted) throw error;
      } finally {
        unsubscribe();
        clearTimeout(timer);
      }
      await rest(permit, signal);
    }
  } finally {
    permit.release();
  }
}

export function followEvents(
  client: KitClient,
  runId: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<RunEvent> {
  return followSparingly(async function* (connection) {
    for await (const event of client.runs.events(runId, { after, signal: connection })) {
      after = event.seq;
      yield event;
    }
  }, signal);
}

function rest(permit: StreamPermit, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      unsubscribe();
      clearInterval(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const unsubscribe = permit.subscribe(() => permit.getState().isHeld && end());
    const timer = setInterval(() => document.hidden || end(), REST_MS);
    signal.addEventListener("abort", end);
    if (permit.getState().isHeld) end();
  });
}
