import { ancestorsOf } from "@fredica/core/model";
import { LocateFixed } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { cardHandles } from "../../graph/card";
import { GraphCanvas } from "../../graph/graph-canvas";
import { IconButton } from "../../ui/button";
import { useTexts } from "../messages";
import { type RunView, useRun } from "../run-context";
import { Camera } from "./camera";
import { type PlacedNode, placeNodes } from "./place-nodes";
import { type RunNode, RunNodeView } from "./run-node";
import { useRunEdges } from "./use-run-edges";

const NODE_TYPES = { run: RunNodeView };

function flowNode(placed: PlacedNode): RunNode {
  const { path, node, shows, x, y, width, height } = placed;
  const handles = cardHandles({ title: "" }).map((handle) =>
    handle.type === "source" ? { ...handle, x: width - (handle.width ?? 0) / 2 } : handle,
  );
  return {
    id: path,
    type: "run",
    position: { x, y },
    data: { placed },
    ariaLabel: node.label || node.id,
    width,
    height,
    measured: { width, height },
    handles,
    // An open slot lies under the edges inside it.
    ...(shows && { className: "fr-run-slot", zIndex: -1 }),
  };
}

/** Where the run is at: what asks for an answer, else what started last, or what made it fail. */
function frontOf({ run, trace, isLive }: RunView): string | undefined {
  if (!isLive) return run.error?.origin ?? run.error?.node_id ?? undefined;
  const active = [...trace.active];
  return (active.find(({ wait }) => wait?.asks) ?? active.findLast(({ status }) => status !== "pending"))?.path;
}

export function RunGraph(): ReactNode {
  const view = useRun();
  const { outline, expanded, selected, select, isLive } = view;
  const texts = useTexts();
  const [follows, setFollows] = useState(true);
  const placement = useMemo(() => placeNodes(outline, expanded), [outline, expanded]);
  const byPath = useMemo(() => new Map(placement.nodes.map((placed) => [placed.path, flowNode(placed)])), [placement]);
  const edges = useRunEdges(placement);

  // An item, or a node in a closed slot, is drawn as the nearest node around it.
  const drawnAs = (path: string | undefined): RunNode | undefined =>
    byPath.get([...ancestorsOf(path ?? ""), path ?? ""].findLast((step) => byPath.has(step)) ?? "");
  const chosen = drawnAs(selected);
  const nodes = useMemo(
    () => [...byPath.values()].map((node) => (node === chosen ? { ...node, selected: true } : node)),
    [byPath, chosen],
  );
  const subject = chosen ?? (follows ? drawnAs(frontOf(view)) : undefined);

  const selectByKey = ({ key, target }: KeyboardEvent): void => {
    const path = (target as HTMLElement).dataset.id;
    if ((key === "Enter" || key === " ") && path !== undefined) select(path);
  };
  const followButton = isLive && (
    <IconButton icon={LocateFixed} label={texts.follow} aria-pressed={follows} onClick={() => setFollows(!follows)} />
  );
  return (
    <GraphCanvas
      label={texts.graph}
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      controls={followButton}
      elevateNodesOnSelect={false}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      onNodeClick={(_event, node) => select(node.id)}
      onPaneClick={() => select(undefined)}
      onKeyDown={selectByKey}
      onMoveStart={(event) => event && setFollows(false)}
    >
      <Camera subject={subject} framed={follows ? byPath : undefined} />
    </GraphCanvas>
  );
}
