import type { Definition, WorkflowNode } from "@fredica/core/model";
import { itemIndexOf, parentOf } from "@fredica/core/model";
import type { Dimensions, XYPosition } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import { positionsOf } from "../../graph/layout";
import type { RunOutline } from "../trace/run-outline";

const PADDING = 28;

export interface PlacedNode extends XYPosition, Dimensions {
  path: string;
  node: WorkflowNode;
  /** For an open slot: the path of what it shows, which under a `for_each` is one of its items. */
  shows?: string;
}

export interface Placement extends Dimensions {
  /** A slot comes before the nodes inside it. */
  nodes: PlacedNode[];
  /** The workflows on show, each with what goes before its nodes' ids. */
  workflows: { prefix: string; definition: Definition }[];
}

const positionsByVersion = new WeakMap<Definition, Map<string, XYPosition>>();

/** Keeps the author's positions. An open slot pushes aside what lies to its right or below it. */
export function placeNodes(outline: RunOutline, expanded: ReadonlySet<string>): Placement {
  const openItems = new Map(
    [...expanded].flatMap((path) => (itemIndexOf(path) === undefined ? [] : [[parentOf(path), path]])),
  );

  const place = (definition: Definition, prefix: string): Placement => {
    const positions = positionsByVersion.get(definition) ?? positionsOf(definition);
    positionsByVersion.set(definition, positions);
    const boxes = definition.nodes.map((node) => {
      const path = prefix + node.id;
      const child = expanded.has(path) ? outline.workflowIn(node) : undefined;
      const shows = child && (outline.repeats(path) ? (openItems.get(path) ?? `${path}[0]`) : path);
      const inner = child && place(child, `${shows}.`);
      const width = inner ? inner.width + 2 * PADDING : CARD_WIDTH;
      const height = inner ? inner.height + CARD_HEIGHT + 2 * PADDING : CARD_HEIGHT;
      return { path, node, shows, inner, width, height, ...(positions.get(node.id) ?? { x: 0, y: 0 }) };
    });

    for (const slot of boxes.filter(({ inner }) => inner)) {
      for (const box of boxes) {
        if (box.x >= slot.x + CARD_WIDTH) box.x += slot.width - CARD_WIDTH;
        else if (box.x + box.width > slot.x && box.y > slot.y) box.y += slot.height - CARD_HEIGHT;
      }
    }

    const left = boxes.reduce((least, { x }) => Math.min(least, x), Number.POSITIVE_INFINITY);
    const top = boxes.reduce((least, { y }) => Math.min(least, y), Number.POSITIVE_INFINITY);
    const nodes = boxes.flatMap(({ inner, ...box }) => {
      const [x, y] = [box.x - left, box.y - top];
      const moved = inner?.nodes.map((held) => ({
        ...held,
        x: held.x + x + PADDING,
        y: held.y + y + CARD_HEIGHT + PADDING,
      }));
      return [{ ...box, x, y }, ...(moved ?? [])];
    });
    return {
      nodes,
      workflows: [{ prefix, definition }, ...boxes.flatMap(({ inner }) => inner?.workflows ?? [])],
      width: nodes.reduce((most, { x, width }) => Math.max(most, x + width), CARD_WIDTH),
      height: nodes.reduce((most, { y, height }) => Math.max(most, y + height), 0),
    };
  };
  return place(outline.definition, "");
}
