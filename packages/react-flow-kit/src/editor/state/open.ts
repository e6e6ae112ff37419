import { type EditableDefinition, graphOf, readEditable } from "@fredica/core/model";
import { cardSize } from "../../graph/card";
import { describeCard } from "../../graph/describe-card";
import { positionsOf } from "../../graph/layout";
import { findNode, moveNodes } from "./edits";

/** The size of each node's card, with a row for each port that an edge uses. */
export function cardSizesIn(definition: EditableDefinition): Parameters<typeof positionsOf>[1] {
  return (node) => {
    const { incoming = [], outgoing = [] } = graphOf(definition).byId.get(node.id) ?? {};
    return cardSize(
      describeCard(
        node,
        [...incoming, ...outgoing].map(({ edge }) => edge),
      ),
    );
  };
}

/** A workflow as the editor holds it: every node has a position, if need be the one that it has in `previous`. */
export function openDefinition(input: unknown, previous?: EditableDefinition): EditableDefinition {
  const read = readEditable(input);
  const unplaced = (definition: EditableDefinition): string[] =>
    graphOf(definition).vertices.flatMap(({ node }) => (node.position ? [] : node.id));
  const known = unplaced(read).flatMap((id) => {
    const position = previous && findNode(previous, id)?.position;
    return position ? [[id, position] as const] : [];
  });
  const kept = moveNodes(read, new Map(known));
  return moveNodes(kept, positionsOf(kept, cardSizesIn(kept)));
}
