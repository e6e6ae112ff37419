import type { NetworkContent, NetworkValidation } from "@fredica/network/model";
import { useEffect, useMemo, useState } from "react";
import { useResource } from "../../provider/resources";
import { useNetworks } from "../client";

const QUIET_MS = 250;

/** What a check depends on: not names, labels or positions. */
function wiringOf({ entries, points, links }: NetworkContent): string {
  const unseen = new Set(["label", "position"]);
  return JSON.stringify({ entries, points, links }, (key, value) => (unseen.has(key) ? undefined : value));
}

/** The server's check of the network, once typing pauses. The last one stands until the next is here. */
export function useValidation(network: NetworkContent): {
  validation: NetworkValidation | undefined;
  error: Error | null;
  retry(): void;
} {
  const networks = useNetworks();
  const wiring = useMemo(() => wiringOf(network), [network]);
  const [asked, setAsked] = useState(wiring);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(wiring), QUIET_MS);
    return () => clearTimeout(timer);
  }, [wiring]);
  // Under "definitions", so that saving a workflow checks the network again.
  const { data, error, refetch } = useResource<NetworkValidation>(
    ["definitions", "network", asked],
    () => networks.validate({ name: "Draft", ...JSON.parse(asked) }),
    { placeholderData: (last) => last, gcTime: 0 },
  );
  return { validation: data, error, retry: () => void refetch() };
}
