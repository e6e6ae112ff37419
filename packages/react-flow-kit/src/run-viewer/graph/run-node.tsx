import type { Node, NodeProps } from "@xyflow/react";
import { Maximize2, Minimize2 } from "lucide-react";
import type { ReactNode } from "react";
import { describeCard } from "../../graph/describe-card";
import { NodeCard } from "../../graph/node-card";
import { StatusIcon } from "../../ui/badge";
import { IconButton } from "../../ui/button";
import { useTexts } from "../messages";
import { NodeMarks } from "../node-marks";
import { useRun } from "../run-context";
import { useNodeCaption } from "../use-node-caption";
import type { PlacedNode } from "./place-nodes";

export type RunNode = Node<{ placed: PlacedNode }, "run">;

/** A node's card in the colour of its status. An open slot's card is as large as all that it holds. */
export function RunNodeView({ data }: NodeProps<RunNode>): ReactNode {
  const { path, node, shows } = data.placed;
  const { trace, outline, toggle } = useRun();
  const texts = useTexts();
  const traced = trace.nodes.get(path);
  const status = traced?.status ?? "pending";
  const caption = useNodeCaption(traced);
  const child = outline.workflowIn(node);
  const card = describeCard(node);
  const title = shows ? outline.titleOf(shows) : card.title;
  const share = traced?.itemTotal ? (traced.itemTally.completed ?? 0) / traced.itemTotal : traced?.progress?.fraction;
  const badges = (
    <>
      <NodeMarks node={traced} />
      {child && (
        <IconButton
          size="small"
          className="nopan"
          icon={shows ? Minimize2 : Maximize2}
          label={shows ? texts.collapse(card.title) : texts.expand(card.title)}
          onClick={(event) => {
            event.stopPropagation();
            toggle(path);
          }}
        />
      )}
      <StatusIcon status={status} />
    </>
  );
  const subtitle = caption ?? child?.name ?? card.subtitle;
  const progress = status === "running" && !shows ? share : undefined;
  return (
    <NodeCard card={{ ...card, title, subtitle, tone: status, badges, progress, stacked: card.stacked && !shows }} />
  );
}
