import { useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect, useRef } from "react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";
import { firstView } from "../../graph/first-view";
import type { RunNode } from "./run-node";

const MARGIN = 24;

interface CameraProps {
  /** The node to keep in view. */
  subject: RunNode | undefined;
  /** All the nodes, until the user has moved the view. They are framed again when a slot or the inspector opens. */
  framed: ReadonlyMap<string, RunNode> | undefined;
}

export function Camera({ subject, framed }: CameraProps): null {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const { x, y } = subject?.position ?? {};
  const isReady = flow.viewportInitialized;
  const before = useRef({ framed, width, height });
  useEffect(() => {
    if (!isReady) return;
    const current = flow.getViewport();
    const last = before.current;
    before.current = { framed, width, height };
    let goal = current;
    if (framed && (framed !== last.framed || width !== last.width || height !== last.height)) {
      const nodes = [...framed.values()];
      const fitted = firstView(nodes, { width, height }, "readable");
      // A graph that is too long to be read whole stays where it is, and does not jump to its start.
      if (fitted.zoom !== current.zoom || fitted.zoom === firstView(nodes, { width, height }, "all").zoom)
        goal = fitted;
    }
    const { zoom } = goal;
    const showing = (offset: number, start: number | undefined, length: number, room: number): number => {
      if (start === undefined) return offset;
      const from = offset + start * zoom;
      return from >= MARGIN && from + length * zoom <= room - MARGIN ? offset : room / 2 - (start + length / 2) * zoom;
    };
    goal = { x: showing(goal.x, x, CARD_WIDTH, width), y: showing(goal.y, y, CARD_HEIGHT, height), zoom };
    if (goal.x === current.x && goal.y === current.y && zoom === current.zoom) return;
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 300;
    void flow.setViewport(goal, { duration, interpolate: "linear" });
  }, [x, y, framed, width, height, flow, isReady]);
  return null;
}
