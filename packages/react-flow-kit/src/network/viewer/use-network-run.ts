import { applyUpdate, type NetworkRun } from "@fredica/network/model";
import { useCallback } from "react";
import { type Following, useFollowing } from "../../provider/use-following";
import { useNetworks } from "../client";

export function useNetworkRun(id: string): Following<NetworkRun> {
  const networks = useNetworks();
  const follow = useCallback(
    async function* (signal: AbortSignal) {
      let run: NetworkRun | undefined;
      for await (const update of networks.runs.updates(id, { signal })) {
        run = applyUpdate(run, update);
        yield run;
      }
    },
    [networks, id],
  );
  return useFollowing(follow);
}
