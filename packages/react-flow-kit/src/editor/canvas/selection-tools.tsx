import { type EdgeProps, EdgeToolbar, NodeToolbar } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import type { LabelledEdge } from "../../graph/edges";
import { EdgeLine, edgeCurve } from "../../graph/labelled-edge";
import { useEditor } from "../editor-context";
import { CommandButton } from "../toolbar/command-button";
import type { Commands } from "../toolbar/commands";
import { useCommands } from "../toolbar/use-commands";

/** Buttons above the selected nodes. */
export function NodeTools({ commands }: { commands: Commands }): ReactNode {
  const { selection } = useEditor();
  const { addAfter, connect, runToHere, ports, duplicate, remove } = commands;
  const offered = [addAfter, connect, runToHere, ports, duplicate, remove].filter(({ enabled }) => enabled);
  if (selection.nodes.length === 0 || offered.length === 0) return null;
  return (
    <NodeToolbar nodeId={[...selection.nodes]} isVisible className="fr-selection-tools nopan" offset={10}>
      {offered.map((command) => (
        <CommandButton key={command.label} command={command} size="small" />
      ))}
    </NodeToolbar>
  );
}

function EdgeTools(edge: EdgeProps<LabelledEdge>): ReactNode {
  const { selection } = useEditor();
  const { insert, remove } = useCommands();
  const { x, y } = edgeCurve(edge);
  if (!insert.enabled || selection.edges[0] !== edge.id) return null;
  return (
    <EdgeToolbar edgeId={edge.id} x={x} y={y - 16} alignY="bottom" isVisible className="fr-selection-tools nopan">
      <CommandButton command={insert} size="small" />
      <CommandButton command={remove} size="small" />
    </EdgeToolbar>
  );
}

/** An edge, with buttons above it while it is selected. */
export const EditableEdge = memo((edge: EdgeProps<LabelledEdge>) => (
  <>
    <EdgeLine {...edge} />
    {edge.selected && <EdgeTools {...edge} />}
  </>
));
