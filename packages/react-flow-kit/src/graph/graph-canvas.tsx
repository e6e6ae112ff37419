import {
  Background,
  type Edge,
  MiniMap,
  type Node,
  Panel,
  ReactFlow,
  type ReactFlowProps,
  ReactFlowProvider,
  useReactFlow,
  useViewportStore,
  type Viewport,
} from "@xyflow/react";
import { clsx } from "clsx";
import { Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import { IconButton } from "../ui/button";
import { firstView, MIN_ZOOM } from "./first-view";
import { LabelledEdgeView } from "./labelled-edge";
import { useGraphTexts } from "./messages";
import { CardNodeView } from "./node-card";

interface GraphCanvasProps<N extends Node, E extends Edge> extends ReactFlowProps<N, E> {
  /** Its name for assistive technology. */
  label: string;
  nodes: N[];
  /** How it opens. Default "readable": all of it if that can be read, and else its start. */
  fit?: "readable" | "all";
  /** The nodes that it opens on. Default: all. */
  openOn?: readonly Node[];
  /** The id of the node to open on if they cannot all be read. */
  centreOn?: string | undefined;
  minimap?: boolean;
  /** More buttons, after those that zoom. */
  controls?: ReactNode;
  /** It uses the `ReactFlowProvider` around it. Otherwise it has its own, as that one may be another canvas's. */
  sharesProvider?: boolean;
}

export const FIT_ALL = { padding: "36px", maxZoom: 1, duration: 200 } as const;
/** From this many nodes on, only those in view are drawn, and only in outline from afar. */
const MANY_NODES = 150;
const FAR_ZOOM = 0.3;

function ZoomControls({ children }: { children: ReactNode }): ReactNode {
  const texts = useGraphTexts();
  const flow = useReactFlow();
  return (
    <Panel position="bottom-left" className="fr-canvas-controls">
      <IconButton icon={Minus} label={texts.zoomOut} onClick={() => flow.zoomOut({ duration: 120 })} />
      <IconButton icon={Plus} label={texts.zoomIn} onClick={() => flow.zoomIn({ duration: 120 })} />
      <IconButton icon={Maximize} label={texts.fit} onClick={() => flow.fitView(FIT_ALL)} />
      {children}
    </Panel>
  );
}

/** Tells the stylesheet when text is too small to read, so that it can spare the browser drawing it. */
function FarMark({ frame }: { frame: HTMLElement | null }): ReactNode {
  const isFar = useViewportStore(({ transform }) => transform[2] < FAR_ZOOM);
  useEffect(() => {
    frame?.toggleAttribute("data-far", isFar);
    return () => frame?.removeAttribute("data-far");
  }, [frame, isFar]);
  return null;
}

/** React Flow as the kit draws it. It fills its parent, and takes no key from the page around it. */
export function GraphCanvas<N extends Node, E extends Edge>(props: GraphCanvasProps<N, E>): ReactNode {
  const { label, fit = "readable", minimap, controls, children, className, nodeTypes, edgeTypes, ...rest } = props;
  const { openOn = props.nodes, centreOn, sharesProvider, ...flow } = rest;
  const texts = useGraphTexts();
  const id = useId().replace(/\W/g, "");
  const frame = useRef<HTMLDivElement>(null);
  const [opening, setOpening] = useState<{ viewport: Viewport; width: number; height: number }>();

  // The first view is known before anything is drawn, so a large graph draws only what that view holds.
  useEffect(() => {
    if (opening || !frame.current) return;
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width > 0 && height > 0)
        setOpening({ viewport: firstView(openOn, { width, height }, fit, centreOn), width, height });
    });
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, [opening, openOn, fit, centreOn]);

  const isLarge = flow.nodes.length >= MANY_NODES;
  const allNodeTypes = useMemo(() => ({ card: CardNodeView, ...nodeTypes }), [nodeTypes]);
  const allEdgeTypes = useMemo(() => ({ labelled: LabelledEdgeView, ...edgeTypes }), [edgeTypes]);
  const ariaLabelConfig = useMemo(
    () => ({
      "node.a11yDescription.default": texts.nodeHelp,
      "node.a11yDescription.keyboardDisabled": texts.nodeHelp,
      "node.a11yDescription.ariaLiveMessage": () => texts.moved,
      "edge.a11yDescription.default": texts.edgeHelp,
      "minimap.ariaLabel": texts.minimap,
    }),
    [texts],
  );

  const canvas = (
    <div ref={frame} className={clsx("fr-canvas", className)}>
      {opening && (
        <ReactFlow<N, E>
          id={id}
          aria-label={label}
          defaultViewport={opening.viewport}
          width={opening.width}
          height={opening.height}
          minZoom={MIN_ZOOM}
          maxZoom={1.75}
          nodeTypes={allNodeTypes}
          edgeTypes={allEdgeTypes}
          nodesDraggable={false}
          nodesConnectable={false}
          edgesFocusable={false}
          elevateEdgesOnSelect={false}
          deleteKeyCode={null}
          panActivationKeyCode={null}
          zoomOnDoubleClick={false}
          onlyRenderVisibleElements={isLarge}
          ariaLabelConfig={ariaLabelConfig}
          {...flow}
        >
          <Background id={id} gap={20} size={1.4} />
          {isLarge && <FarMark frame={frame.current} />}
          <ZoomControls>{controls}</ZoomControls>
          {minimap && <MiniMap pannable zoomable nodeBorderRadius={12} style={{ width: 160, height: 96 }} />}
          {children}
        </ReactFlow>
      )}
    </div>
  );
  return sharesProvider ? canvas : <ReactFlowProvider>{canvas}</ReactFlowProvider>;
}
