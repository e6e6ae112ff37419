import type { NetworkRuns, NetworksApi } from "@fredica/network";
import { useClient } from "../provider/fredica-provider";

/** What the network components call, as `networks` of the provider's client. The HTTP client has it. */
export interface NetworksClient extends Pick<NetworksApi, "list" | "get" | "save" | "validate" | "delete"> {
  runs: Pick<NetworkRuns, "start" | "list" | "updates" | "stop" | "resume">;
}

export function useNetworks(): NetworksClient {
  const { networks } = useClient() as { networks?: NetworksClient };
  if (!networks)
    throw new Error("This component needs a client with `networks`, such as that of @fredica/http/client.");
  return networks;
}
