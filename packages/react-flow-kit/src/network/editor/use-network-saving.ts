import { contentOf, type Network, type NetworkContent } from "@fredica/network/model";
import type { Storage } from "../../saving/saver";
import { type SavingOf, useSaver } from "../../saving/use-saver";
import { withPositions } from "../canvas/layout";
import { useNetworks } from "../client";

export type NetworkSaving = SavingOf<Network, NetworkContent>;

export const openNetwork = (stored: Network): NetworkContent => withPositions(contentOf(stored));

export function useNetworkSaving(
  stored: Network | undefined,
  content: NetworkContent,
  onSaved: (network: Network) => void,
): NetworkSaving {
  const networks = useNetworks();
  const storage: Storage<Network, NetworkContent> = {
    get: (id) => networks.get(id),
    create: (network, { request_id }) => networks.save({ ...network, expected_version: 0, request_id }),
    update: (network, { request_id }, { id, version }) =>
      networks.save({ ...network, id, expected_version: version, request_id }),
  };
  return useSaver(() => storage, stored, content, onSaved);
}
