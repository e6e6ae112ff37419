import type { ReactNode } from "react";
import { UnappliedContext } from "../../form/unapplied-texts";
import { useEditor } from "../editor-context";
import { findNode } from "../state/edits";
import { EdgePanel } from "./edge-panel";
import { NodePanel } from "./node-panel";
import { WorkflowPanel } from "./workflow-panel";

/** The properties of the one thing that is selected, or of the workflow. */
export function PropertyPanel(): ReactNode {
  const { definition, selection, layout, unapplied } = useEditor();
  const { nodes, edges } = selection;
  const node = findNode(definition, nodes.length === 1 ? nodes[0] : undefined);
  const edge = nodes.length === 0 && edges.length === 1 && definition.edges.find(({ id }) => id === edges[0]);
  if (edge) return <EdgePanel edge={edge} />;
  return (
    <UnappliedContext.Provider value={{ texts: unapplied, owner: node?.id }}>
      {node ? <NodePanel node={node} /> : layout.settings && <WorkflowPanel />}
    </UnappliedContext.Provider>
  );
}
