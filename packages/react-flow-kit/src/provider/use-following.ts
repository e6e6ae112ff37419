import { useEffect, useMemo, useState } from "react";

const MS_BETWEEN_DRAWS = 100;

/** It is a new object at each draw. */
export interface Following<Value> {
  latest: Value | undefined;
  error: unknown;
  reconnect(): void;
}

/** Follows a stream, and draws at most ten times a second however fast it comes. A new `follow` starts again. */
export function useFollowing<Value>(follow: (signal: AbortSignal) => AsyncIterable<Value>): Following<Value> {
  const [news, setNews] = useState<{ latest?: Value; error?: unknown }>({});
  const [connection, setConnection] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `connection` asks to follow again
  useEffect(() => {
    const stop = new AbortController();
    let latest: Value | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const draw = (error?: unknown): void => {
      clearTimeout(timer);
      timer = undefined;
      if (!stop.signal.aborted) setNews((before) => ({ latest: latest ?? before.latest, error }));
    };
    const read = async (): Promise<void> => {
      for await (const value of follow(stop.signal)) {
        timer ??= setTimeout(() => draw(), latest === undefined ? 0 : MS_BETWEEN_DRAWS);
        latest = value;
      }
    };
    read().then(() => draw(), draw);
    return () => stop.abort();
  }, [follow, connection]);

  return useMemo(() => {
    const reconnect = (): void => {
      setNews(({ latest }) => ({ latest }));
      setConnection((count) => count + 1);
    };
    return { latest: news.latest, error: news.error, reconnect };
  }, [news]);
}
