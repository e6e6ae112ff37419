import { useReactFlow, type XYPosition } from "@xyflow/react";
import { type RefObject, useMemo, useRef } from "react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import { firstView } from "../../graph/first-view";

export interface CanvasView {
  frame: RefObject<HTMLDivElement | null> & RefObject<HTMLDivElement>;
  focus(): void;
  /** The top left of a card that is centred on a point of the screen, by default the middle of the canvas. */
  cardAt(point?: XYPosition): XYPosition;
  /** Pans as little as brings a node into view. */
  reveal(nodeId: string): void;
  /** Shows the workflow as if it had just been opened. */
  reset(centreOn?: string): void;
}

const MARGIN = 56;

/** How far to move a span so that it lies within `0..room`. If it cannot, its start wins. */
function shiftInto(start: number, length: number, room: number): number {
  const margin = Math.min(MARGIN, Math.max(0, (room - length) / 2));
  return Math.max(margin - start, Math.min(0, room - margin - start - length));
}

export function useCanvasView(): CanvasView {
  const flow = useReactFlow();
  const frame = useRef<HTMLDivElement>(null) as CanvasView["frame"];
  return useMemo(() => {
    const bounds = (): DOMRect => frame.current?.getBoundingClientRect() ?? new DOMRect();
    const glide = (): { duration: number } => ({ duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 160 });
    return {
      frame,
      focus: () => frame.current?.querySelector<HTMLElement>(".react-flow")?.focus({ preventScroll: true }),
      cardAt(point) {
        const { x, y, width, height } = bounds();
        const centre = flow.screenToFlowPosition(point ?? { x: x + width / 2, y: y + height / 2 });
        return { x: centre.x - CARD_WIDTH / 2, y: centre.y - CARD_HEIGHT / 2 };
      },
      // Each waits for a frame, by when the edit before it has been drawn and the panel has its room.
      reveal: (nodeId) =>
        requestAnimationFrame(() => {
          const node = flow.getNode(nodeId);
          if (!node) return;
          const { x, y, zoom } = flow.getViewport();
          const dx = shiftInto(node.position.x * zoom + x, CARD_WIDTH * zoom, bounds().width);
          const dy = shiftInto(node.position.y * zoom + y, (node.height ?? CARD_HEIGHT) * zoom, bounds().height);
          if (dx || dy) void flow.setViewport({ x: x + dx, y: y + dy, zoom }, { ...glide(), interpolate: "linear" });
        }),
      reset: (centreOn) =>
        requestAnimationFrame(() =>
          flow.setViewport(firstView(flow.getNodes(), bounds(), "readable", centreOn), glide()),
        ),
    };
  }, [flow]);
}
