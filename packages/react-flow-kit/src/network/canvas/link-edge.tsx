import type { Edge, EdgeProps } from "@xyflow/react";
import { Reply } from "lucide-react";
import type { ReactNode } from "react";
import type { EdgeTone } from "../../graph/edges";
import { EdgeMiddle } from "../../graph/labelled-edge";
import { ARROW, type Route } from "./route";

export type LinkEdge = Edge<
  {
    route: Route;
    tone?: EdgeTone;
    isReply: boolean;
    isSelected: boolean;
    /** Absent for the line from an entry to its point, which is no element of its own. */
    pill?: { title: string; kind: string; badges: ReactNode; onClick(): void };
  },
  "link"
>;

/** A link is a workflow too, so it has a button of its own half way along. */
export function LinkEdgeView({ data }: EdgeProps<LinkEdge>): ReactNode {
  const { route, tone, isReply, isSelected, pill } = data as NonNullable<LinkEdge["data"]>;
  const { path, label, tip, angle } = route;
  const look = { "data-look": tone, "data-selected": isSelected || undefined, "data-reply": isReply || undefined };
  return (
    <>
      <path className="fr-edge" d={path} {...look} />
      <path
        className="fr-edge-arrow"
        d={`M0,0 l${-ARROW - 1},-4.5 v9 z`}
        transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`}
        {...look}
      />
      <path className="fr-edge-reach" d={path} />
      {pill && (
        <EdgeMiddle {...label} {...look}>
          <button
            type="button"
            className="fr-network-pill"
            title={pill.title}
            aria-pressed={isSelected}
            onClick={(event) => {
              event.stopPropagation();
              pill.onClick();
            }}
          >
            {isReply && <Reply />}
            <span className="fr-visually-hidden">{pill.kind} </span>
            <span className="fr-truncate">{pill.title}</span>
            {pill.badges}
          </button>
        </EdgeMiddle>
      )}
    </>
  );
}
