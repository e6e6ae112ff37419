import { applyUpdate, type NetworkRun } from "@fredica/network/model";
import { useCallback, useEffect } from "react";
import { followSparingly } from "../../provider/follow-sparingly";
import { type Following, useFollowing } from "../../provider/use-following";
import { useNetworks } from "../client";

const MS_BETWEEN_CHECKS = 3000;

export function useNetworkRun(id: string): Following<NetworkRun> {
  const networks = useNetworks();
  const follow = useCallback(
    (signal: AbortSignal) =>
      followSparingly(async function* (connection) {
        let run: NetworkRun | undefined;
        for await (const update of networks.runs.updates(id, { signal: connection })) {
          run = applyUpdate(run, update);
          yield run;
        }
      }, signal),
    [networks, id],
  );
  const following = useFollowing(follow);
  const { latest, error, reconnect } = following;
  // The stream ends with the run, which anyone may then resume under the same id.
  const mayBeResumed = !error && (latest?.status === "failed" || latest?.status === "stopped");
  useEffect(() => {
    const timer = mayBeResumed ? setInterval(() => document.hidden || reconnect(), MS_BETWEEN_CHECKS) : undefined;
    return () => clearInterval(timer);
  }, [mayBeResumed, reconnect]);
  return following;
}
