import type { Dimensions, Node, Viewport } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "./card";

export const MIN_ZOOM = 0.03;
const READABLE_ZOOM = 0.75;
const MARGIN = 36;

/**
 * Shows the whole graph. With "readable", one that would be too small to read is shown from its start instead, or
 * around the node `centreOn`.
 */
export function firstView(
  nodes: readonly Node[],
  frame: Dimensions,
  fit: "readable" | "all",
  centreOn?: string,
): Viewport {
  const boxes = nodes
    .filter((node) => !node.parentId && !node.hidden)
    .map(({ id, position, width = CARD_WIDTH, height = CARD_HEIGHT }) => ({ id, ...position, width, height }))
    .sort((a, b) => a.x - b.x);
  const [first] = boxes;
  if (!first) return { x: 0, y: 0, zoom: 1 };
  const right = boxes.reduce((most, box) => Math.max(most, box.x + box.width), -Infinity);
  const top = boxes.reduce((least, box) => Math.min(least, box.y), Infinity);
  const bottom = boxes.reduce((most, box) => Math.max(most, box.y + box.height), -Infinity);

  const across = (frame.width - 2 * MARGIN) / (right - first.x);
  const down = (frame.height - 2 * MARGIN) / (bottom - top);
  const zoom = Math.max(Math.min(across, down, 1), fit === "all" ? MIN_ZOOM : READABLE_ZOOM);
  const centre = boxes.find(({ id }) => id === centreOn);
  const anchor = centre ?? first;
  const middle = zoom > down ? anchor.y + anchor.height / 2 : (top + bottom) / 2;
  const fromStart = MARGIN - first.x * zoom;
  const toEnd = frame.width - MARGIN - right * zoom;
  const centred = centre ? frame.width / 2 - (centre.x + centre.width / 2) * zoom : fromStart;
  return {
    x: zoom > across ? Math.min(fromStart, Math.max(toEnd, centred)) : (fromStart + toEnd) / 2,
    y: frame.height / 2 - middle * zoom,
    zoom,
  };
}
