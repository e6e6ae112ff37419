import { EdgeLabelRenderer, type EdgeProps, type XYPosition } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { handleIds } from "./card";
import type { LabelledEdge } from "./edges";
import { useGraphTexts } from "./messages";

const ARROW = 7;
const LANE = 34;

/** A curve that ends level, so that its arrow is always the same, and the point half way along it. */
export function edgeCurve(edge: EdgeProps<LabelledEdge>): { path: string; x: number; y: number } {
  const { sourceX: x0, sourceY: y0, targetY: y3 } = edge;
  const x3 = edge.targetX - ARROW;
  const reach = x3 > x0 ? Math.min(Math.max((x3 - x0) / 2, 30), 160) : 40 + 7 * Math.sqrt(x0 - x3);
  // An error edge sags, to keep its label clear of an ordinary edge to the same node.
  const bend = ((edge.data?.lane ?? 0) + (edge.sourceHandleId === handleIds.error ? 0.6 : 0)) * LANE;
  const [x1, y1] = [x0 + reach, y0 + bend];
  const [x2, y2] = [x3 - reach, y3 + bend];
  return {
    path: `M${x0},${y0} C${x1},${y1} ${x2},${y2} ${x3},${y3}`,
    x: (x0 + 3 * x1 + 3 * x2 + x3) / 8,
    y: (y0 + 3 * y1 + 3 * y2 + y3) / 8,
  };
}

/** What is drawn half way along an edge. */
export function EdgeMiddle({ x, y, ...rest }: XYPosition & { children: ReactNode }): ReactNode {
  const transform = `translate(${x}px, ${y}px) translate(-50%, -50%)`;
  return (
    <EdgeLabelRenderer>
      <div className="fr-edge-middle nopan" style={{ transform }} {...rest} />
    </EdgeLabelRenderer>
  );
}

export function EdgeLine(edge: EdgeProps<LabelledEdge>): ReactNode {
  const { path, x, y } = edgeCurve(edge);
  const { tone, onError } = edge.data ?? {};
  const texts = useGraphTexts();
  const label = edge.data?.label ?? (onError ? texts.onError : undefined);
  const look = { "data-look": tone, "data-selected": edge.selected || undefined, "data-error": onError || undefined };
  return (
    <>
      <path className="fr-edge" d={path} {...look} />
      <path className="fr-edge-arrow" d={`M${edge.targetX},${edge.targetY} l${-ARROW - 1},-4.5 v9 z`} {...look} />
      {edge.selectable && <path className="fr-edge-reach" d={path} />}
      {label !== undefined && (
        <EdgeMiddle x={x} y={y} {...look}>
          <span className="fr-edge-label fr-truncate" title={label}>
            {label || '""'}
          </span>
        </EdgeMiddle>
      )}
    </>
  );
}

export const LabelledEdgeView = memo((edge: EdgeProps<LabelledEdge>) => <EdgeLine {...edge} />);
