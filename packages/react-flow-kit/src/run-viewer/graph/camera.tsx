import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect } from "react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import type { PlacedNode } from "./place-nodes";

const MARGIN = 24;

/** Brings a node into view, if it is not there, whenever the node or the canvas's size changes. */
export function Camera({ subject }: { subject: PlacedNode | undefined }): null {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const { x, y } = subject ?? {};
  const isReady = flow.viewportInitialized;
  useEffect(() => {
    if (x === undefined || y === undefined || !isReady) return;
    const { zoom, ...origin } = flow.getViewport();
    const shifted = (offset: number, start: number, length: number, room: number): number => {
      const from = offset + start * zoom;
      return from >= MARGIN && from + length * zoom <= room - MARGIN ? offset : room / 2 - (start + length / 2) * zoom;
    };
    const goal = { x: shifted(origin.x, x, CARD_WIDTH, width), y: shifted(origin.y, y, CARD_HEIGHT, height), zoom };
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 300;
    if (goal.x !== origin.x || goal.y !== origin.y) void flow.setViewport(goal, { duration, interpolate: "linear" });
  }, [x, y, width, height, flow, isReady]);
  return null;
}
