import { hasEnded, type Json, type NodeRecord, type Run } from "@fredica/core/model";
import { useEffect, useMemo, useRef, useState } from "react";
import type { KitClient } from "../../provider/client";
import { followEvents } from "../../provider/follow-sparingly";

/** The last run that was started from the editor. */
export interface TestRun {
  run: Run | undefined;
  /** By node id. */
  records: ReadonlyMap<string, NodeRecord>;
  /** Why it can no longer be followed. */
  error: unknown;
  follow(run: Run | undefined): void;
  /** What the run dialog last held. It is not the run's `inputs`, which have the defaults of that time in them. */
  typed: { current: { inputs?: Json; mocks?: Json; materialId?: string } };
}

const PAUSE_BETWEEN_READS_MS = 150;

/** Reads the run again after its events: one read at a time, however many events come. */
async function watch(client: KitClient, id: string, signal: AbortSignal, onRun: (run: Run) => void): Promise<void> {
  let [isStale, reading] = [false, undefined as Promise<void> | undefined];
  const read = async (): Promise<void> => {
    while (isStale && !signal.aborted) {
      isStale = false;
      const run = await client.runs.get(id);
      if (!signal.aborted) onRun(run);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_BETWEEN_READS_MS));
    }
    reading = undefined;
  };
  for await (const event of followEvents(client, id, 0, signal)) {
    if ("live" in event) continue;
    isStale = true;
    // The next event, or the end of the run, makes up for a read that fails.
    reading ??= read().catch(() => (reading = undefined));
  }
  await reading;
  const ended = await client.runs.get(id);
  if (!signal.aborted) onRun(ended);
}

export function useTestRun(client: KitClient | undefined): TestRun {
  const [{ run, error }, setState] = useState<{ run?: Run; error?: unknown }>({});
  const typed = useRef({});
  const activeId = run && !hasEnded(run.status) ? run.id : undefined;
  useEffect(() => {
    if (!client || !activeId) return;
    const stop = new AbortController();
    watch(client, activeId, stop.signal, (next) => setState({ run: next })).catch((failure) => {
      if (!stop.signal.aborted) setState((last) => ({ ...last, error: failure }));
    });
    return () => stop.abort();
  }, [client, activeId]);
  return useMemo(() => {
    const records = new Map(run?.nodes.map((record) => [record.node_def_id, record]));
    return { run, records, error, typed, follow: (next) => setState({ run: next }) };
  }, [run, error]);
}
