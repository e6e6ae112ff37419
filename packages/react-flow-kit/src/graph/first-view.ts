import type { Dimensions, Node, Viewport } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "./card";

export const MIN_ZOOM = 0.03;
const READABLE_ZOOM = 0.75;
const MARGIN = 36;

/** Shows the whole graph. With "readable", one that would be too small to read is shown from its start instead. */
export function firstView(nodes: readonly Node[], frame: Dimensions, fit: "readable" | "all"): Viewport {
  const boxes = nodes
    .filter((node) => !node.parentId && !node.hidden)
    .map(({ position, width = CARD_WIDTH, height = CARD_HEIGHT }) => ({ ...position, width, height }))
    .sort((a, b) => a.x - b.x);
  const [first] = boxes;
  if (!first) return { x: 0, y: 0, zoom: 1 };
  const right = boxes.reduce((most, box) => Math.max(most, box.x + box.width), -Infinity);
  const top = boxes.reduce((least, box) => Math.min(least, box.y), Infinity);
  const bottom = boxes.reduce((most, box) => Math.max(most, box.y + box.height), -Infinity);

  const across = (frame.width - 2 * MARGIN) / (right - first.x);
  const down = (frame.height - 2 * MARGIN) / (bottom - top);
  const zoom = Math.max(Math.min(across, down, 1), fit === "all" ? MIN_ZOOM : READABLE_ZOOM);
  const middle = zoom > down ? first.y + first.height / 2 : (top + bottom) / 2;
  return {
    x: zoom > across ? MARGIN - first.x * zoom : (frame.width - (first.x + right) * zoom) / 2,
    y: frame.height / 2 - middle * zoom,
    zoom,
  };
}
