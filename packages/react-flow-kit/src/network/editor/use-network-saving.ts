import { type Definition, type EditableDefinition, FredicaError } from "@fredica/core/model";
import { contentOf, type Network, type NetworkContent, type SaveNetworkRequest } from "@fredica/network/model";
import { useMemo } from "react";
import { mergeDefinitions } from "../../editor/saving/merge";
import type { SaveTrouble } from "../../editor/saving/saver";
import { useSaving } from "../../editor/saving/use-saving";
import type { KitClient } from "../../provider/client";
import { withPositions } from "../canvas/layout";
import { useNetworks } from "../client";

// The workflow editor's saver and merge look only at versions, ids and JSON. This file lends them a network.

export interface NetworkSaving {
  stored: Network | undefined;
  baseline: NetworkContent;
  busy: boolean;
  isDirty: boolean;
  trouble: Exclude<SaveTrouble, { kind: "conflict" }> | { kind: "conflict"; theirs: Network } | undefined;
  /** These give undefined when there is `trouble`. */
  saver: {
    save(content: NetworkContent): Promise<Network | undefined>;
    saveCopy(content: NetworkContent): Promise<Network | undefined>;
    adopt(stored: Network, baseline: NetworkContent): void;
  };
}

export const openNetwork = (stored: Network): NetworkContent => withPositions(contentOf(stored));

export function useNetworkSaving(
  stored: Network | undefined,
  content: NetworkContent,
  onSaved: (network: Network) => void,
): NetworkSaving {
  const networks = useNetworks();
  const client = useMemo(() => {
    const save = (request: SaveNetworkRequest): Promise<Network> =>
      networks.save(request).catch((error: FredicaError<string>) => {
        throw error.code === "network_not_found" ? new FredicaError("definition_not_found", error.message) : error;
      });
    const create = (request: SaveNetworkRequest): Promise<Network> => save({ ...request, expected_version: 0 });
    return { definitions: { create, update: save, get: (id: string) => networks.get(id) } };
  }, [networks]);
  return useSaving(
    client as unknown as KitClient,
    stored as unknown as Definition | undefined,
    content as unknown as EditableDefinition,
    onSaved as unknown as (saved: Definition) => void,
  ) as unknown as NetworkSaving;
}

/** Joins two sets of changes. `clashes` names what both changed, where mine stands. */
export function mergeNetworks(
  base: NetworkContent,
  mine: NetworkContent,
  theirs: NetworkContent,
): { network: NetworkContent; clashes: string[] } {
  const lend = ({ entries, points, links, ...rest }: NetworkContent): EditableDefinition => {
    const nodes = [...entries.map((entry) => ({ ...entry, isEntry: true })), ...points];
    return { ...rest, nodes, edges: links } as unknown as EditableDefinition;
  };
  const { definition, clashes } = mergeDefinitions(lend(base), lend(mine), lend(theirs));
  const { nodes, edges, ...rest } = definition as unknown as { nodes: { isEntry?: true }[]; edges: unknown[] };
  const entries = nodes.flatMap(({ isEntry, ...entry }) => (isEntry ? entry : []));
  return {
    network: { ...rest, entries, points: nodes.filter(({ isEntry }) => !isEntry), links: edges } as NetworkContent,
    clashes: clashes.map((path) => (path.length > 1 ? path.slice(1) : path).join(": ")),
  };
}
