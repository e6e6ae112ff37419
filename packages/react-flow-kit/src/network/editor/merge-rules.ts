import type { JsonObject, Renames } from "@fredica/core/model";
import type { ElementKind, NetworkContent } from "@fredica/network/model";
import type { Naming } from "../../saving/align-names";
import type { MergeRules } from "../../saving/merge";
import { type AnyElement, elementsOf, LISTS } from "../elements";

/** `holders` says, for each kind of element, which of its fields hold these names. */
function naming(
  kinds: ElementKind[],
  holders: Partial<Record<ElementKind, (keyof AnyElement)[]>>,
): Naming<NetworkContent> {
  const follow = (element: object, fields: string[], renames: Renames): object =>
    Object.fromEntries(
      Object.entries(element).map(([field, value]) => [field, (fields.includes(field) && renames.get(value)) || value]),
    );
  return {
    itemsOf: (network) =>
      elementsOf(network, ...kinds).map(({ place, element: { id, ...traits } }) => ({
        name: id,
        kind: place.kind,
        traits: traits as JsonObject,
      })),
    rename(network, renames) {
      const lists = Object.entries(holders).map(([kind, fields]) => {
        const list = LISTS[kind as ElementKind];
        return [list, network[list].map((element) => follow(element, fields, renames))];
      });
      return { ...network, ...Object.fromEntries(lists) };
    },
  };
}

export const NETWORK_MERGE: MergeRules<NetworkContent> = {
  cards: ["entries", "points"],
  lines: { list: "links", ends: ["source_id", "target_id"] },
  namings: [
    naming(["entry", "point"], { entry: ["id", "target_id"], point: ["id"], link: ["source_id", "target_id"] }),
    naming(["link"], { link: ["id"] }),
  ],
};
