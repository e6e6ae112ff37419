import { useEffect, useMemo, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { RunTrace } from "./run-trace";

const MS_BETWEEN_DRAWS = 100;

export interface FollowedTrace {
  /** It is changed in place. The object around it is new at each draw. */
  trace: RunTrace;
  error: unknown;
  reconnect(): void;
}

/** Follows a run's events, and draws at most ten times a second however fast they come. */
export function useRunTrace(runId: string): FollowedTrace {
  const client = useClient();
  const [trace] = useState(() => new RunTrace());
  const [news, setNews] = useState<{ error?: unknown }>({});
  const [connection, setConnection] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `connection` asks to follow again
  useEffect(() => {
    const stop = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const draw = (error?: unknown): void => {
      clearTimeout(timer);
      timer = undefined;
      if (!stop.signal.aborted) setNews({ error });
    };
    const follow = async (): Promise<void> => {
      for await (const event of client.runs.events(runId, { after: trace.seq, signal: stop.signal })) {
        if (stop.signal.aborted) return;
        trace.apply(event);
        timer ??= setTimeout(() => draw(), MS_BETWEEN_DRAWS);
      }
    };
    follow().then(() => draw(), draw);
    return () => stop.abort();
  }, [client, runId, trace, connection]);

  return useMemo(() => {
    const reconnect = (): void => {
      setNews({});
      setConnection((count) => count + 1);
    };
    return { trace, error: news.error, reconnect };
  }, [trace, news]);
}
