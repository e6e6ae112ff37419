import { applyUpdate, type NetworkRun } from "@fredica/network/model";
import { useEffect, useState } from "react";
import { useNetworks } from "../client";

const MS_BETWEEN_DRAWS = 100;

/** Follows a network run, and draws at most ten times a second however fast its steps come. */
export function useNetworkRun(id: string): { run?: NetworkRun; error?: unknown; reconnect(): void } {
  const networks = useNetworks();
  const [news, setNews] = useState<{ run?: NetworkRun; error?: unknown }>({});
  const [connection, setConnection] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `connection` asks to follow again
  useEffect(() => {
    const stop = new AbortController();
    let run: NetworkRun | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const draw = (error?: unknown): void => {
      clearTimeout(timer);
      timer = undefined;
      if (!stop.signal.aborted) setNews((before) => ({ run: run ?? before.run, error }));
    };
    const follow = async (): Promise<void> => {
      for await (const update of networks.runs.updates(id, { signal: stop.signal })) {
        const delay = run ? MS_BETWEEN_DRAWS : 0;
        run = applyUpdate(run, update);
        timer ??= setTimeout(() => draw(), delay);
      }
    };
    follow().then(() => draw(), draw);
    return () => stop.abort();
  }, [networks, id, connection]);

  return { ...news, reconnect: () => setConnection((count) => count + 1) };
}
