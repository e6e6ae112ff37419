import { type EditableDefinition, graphOf } from "@fredica/core/model";
import type { XYPosition } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import { COLUMN_GAP, ROW_GAP } from "../../graph/layout";
import { moveNodes } from "./edits";

export const COLUMN = CARD_WIDTH + COLUMN_GAP;
const ROW = CARD_HEIGHT + ROW_GAP;

export type Direction = "left" | "right" | "up" | "down";
export const STEPS: Record<Direction, XYPosition> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
};

function placed(definition: EditableDefinition): (XYPosition & { id: string })[] {
  return graphOf(definition).vertices.flatMap(({ node }) => (node.position ? { id: node.id, ...node.position } : []));
}

/** The wished place, or the first below it where a card covers no other. */
export function freeSpot(definition: EditableDefinition, wish: XYPosition): XYPosition {
  const column = placed(definition).filter(({ x }) => Math.abs(x - wish.x) < CARD_WIDTH);
  let { y } = wish;
  for (const other of column.sort((a, b) => a.y - b.y)) if (Math.abs(other.y - y) < ROW) y = other.y + ROW;
  return { x: Math.round(wish.x), y: Math.round(y) };
}

/** Frees a column at `x`, by moving all that is in it or past it to the right. */
export function openColumn(definition: EditableDefinition, x: number): EditableDefinition {
  const later = placed(definition).filter((node) => node.x > x - COLUMN / 2);
  const shift = x + COLUMN - later.reduce((least, node) => Math.min(least, node.x), x + COLUMN);
  return moveNodes(definition, new Map(later.map((node) => [node.id, { x: node.x + shift, y: node.y }])));
}

/** The node that an arrow key leads to: the nearest that way, and a connected one before any other. */
export function neighbour(definition: EditableDefinition, id: string, direction: Direction): string | undefined {
  const vertex = graphOf(definition).byId.get(id);
  const from = vertex?.node.position;
  if (!vertex || !from) return undefined;
  const step = STEPS[direction];
  const links = step.x === 0 ? [] : [...vertex.incoming, ...vertex.outgoing];
  const joined = new Set(links.flatMap(({ source, target }) => [source.node.id, target.node.id]));
  const candidates = placed(definition).flatMap((node) => {
    const [dx, dy] = [node.x - from.x, node.y - from.y];
    const [along, across] = [dx * step.x + dy * step.y, Math.abs(dx * step.y + dy * step.x)];
    return along > 0 ? { id: node.id, cost: (along + 2 * across) / (joined.has(node.id) ? 3 : 1) } : [];
  });
  return candidates.sort((a, b) => a.cost - b.cost)[0]?.id;
}
