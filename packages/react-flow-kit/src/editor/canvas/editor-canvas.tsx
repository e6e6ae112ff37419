import { type EdgeChangeset, type NodeChangeset, SelectionMode, type XYPosition } from "@xyflow/react";
import { Plus, Workflow } from "lucide-react";
import { type DragEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from "react";
import type { CardNode } from "../../graph/card";
import type { LabelledEdge } from "../../graph/edges";
import { GraphCanvas } from "../../graph/graph-canvas";
import { useStable } from "../../graph/use-stable";
import { Button } from "../../ui/button";
import { EmptyState } from "../../ui/feedback";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { DRAGGED_ENTRY, insertNode } from "../palette/entries";
import { findNode, moveNodes, slotsOf } from "../state/edits";
import { CommandButton } from "../toolbar/command-button";
import type { Commands } from "../toolbar/commands";
import { EditableEdge, NodeTools } from "./selection-tools";
import { useClipboard } from "./use-clipboard";
import { LiveRefusal, useConnecting } from "./use-connecting";
import { useFlowEdges, useFlowNodes } from "./use-flow-elements";

const EDGE_TYPES = { labelled: EditableEdge };
const GRID: [number, number] = [10, 10];
const MULTI_SELECTION_KEYS = ["Meta", "Control", "Shift"];
const FEWEST_FOR_MINIMAP = 8;

export function EditorCanvas({ commands }: { commands: Commands }): ReactNode {
  const texts = useTexts();
  const editor = useEditor();
  const { store, definition, selection, access, view } = editor;
  const [placed, edges] = [useFlowNodes(), useFlowEdges()];
  // Positions during a drag stay here, so that its steps cost no validation and make one entry in the history.
  const [drag, setDrag] = useState<{ over: object; positions: ReadonlyMap<string, XYPosition> }>();
  // A drag whose node is deleted under it never says that it has ended.
  const dragged = drag?.over === selection ? drag.positions : undefined;
  const nodes = useMemo(() => {
    if (!dragged) return placed;
    return placed.map((node) => {
      const position = dragged.get(node.id);
      return position ? { ...node, position, dragging: true } : node;
    });
  }, [placed, dragged]);
  useClipboard();

  const onlyNode = findNode(definition, selection.nodes.length === 1 ? selection.nodes[0] : undefined);
  const onlyId = onlyNode?.id;
  const isBoxing = useRef(false);
  useEffect(() => {
    if (onlyId !== undefined && !isBoxing.current) view.reveal(onlyId);
  }, [onlyId, view]);

  const select = (kind: "nodes" | "edges", changes: { id: string; selected: boolean }[]): void => {
    const before = store.getState().selection;
    const ids = new Set(before[kind]);
    for (const { id, selected } of changes) ids[selected ? "add" : "delete"](id);
    store.select({ ...before, [kind]: [...ids] });
  };
  const handlers = useStable({
    ...useConnecting(),
    onNodesChange(changes: NodeChangeset<CardNode>): void {
      select("nodes", changes.getByType("select"));
      const moves = changes.getByType("position");
      if (moves.length === 0) return;
      const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
      const isOver = !moves[0]?.dragging;
      setDrag(isOver ? undefined : { over: store.getState().selection, positions });
      if (isOver) store.edit((before) => moveNodes(before, positions));
    },
    onEdgesChange: (changes: EdgeChangeset<LabelledEdge>) => select("edges", changes.getByType("select")),
    onSelectionStart(): void {
      isBoxing.current = true;
    },
    onSelectionEnd(): void {
      isBoxing.current = false;
    },
    onNodeDoubleClick: () => commands.properties.run(),
  });

  const takesDrop = (event: DragEvent): boolean =>
    access === "edit" && event.dataTransfer.types.includes(DRAGGED_ENTRY);
  const drop = (event: DragEvent): void => {
    if (!takesDrop(event)) return;
    event.preventDefault();
    const through = (event.target as Element).closest(".react-flow__edge")?.getAttribute("data-id") ?? undefined;
    const at = view.cardAt({ x: event.clientX, y: event.clientY });
    insertNode(editor, JSON.parse(event.dataTransfer.getData(DRAGGED_ENTRY)), { at, through });
  };

  const helpId = useId();
  return (
    <>
      <GraphCanvas
        sharesProvider
        label={texts.canvas}
        aria-describedby={helpId}
        tabIndex={0}
        nodes={nodes}
        edges={edges}
        edgeTypes={EDGE_TYPES}
        centreOn={access === "fork" ? slotsOf(definition).at(-1)?.id : undefined}
        minimap={nodes.length >= FEWEST_FOR_MINIMAP}
        controls={commands.layout.enabled && <CommandButton command={commands.layout} />}
        nodesDraggable={access !== "read"}
        nodesConnectable={access === "edit"}
        nodesFocusable={false}
        disableKeyboardA11y
        selectNodesOnDrag={false}
        selectionMode={SelectionMode.Partial}
        multiSelectionKeyCode={MULTI_SELECTION_KEYS}
        snapToGrid
        snapGrid={GRID}
        connectionRadius={28}
        connectOnClick={false}
        onPointerDownCapture={(event) => !(event.target as Element).closest("button, a") && view.focus()}
        // With Shift, the browser would also select the text of the page.
        onMouseDownCapture={(event) => event.shiftKey && event.preventDefault()}
        onDragOver={(event) => takesDrop(event) && event.preventDefault()}
        onDrop={drop}
        {...handlers}
      >
        {!dragged && <NodeTools commands={commands} />}
        <LiveRefusal />
      </GraphCanvas>
      {nodes.length === 0 && access === "edit" && (
        <div className="fr-editor-empty">
          <EmptyState
            icon={Workflow}
            title={texts.emptyTitle}
            actions={
              <Button variant="primary" icon={Plus} onClick={commands.add.run}>
                {texts.addFirst}
              </Button>
            }
          >
            {texts.emptyText}
          </EmptyState>
        </div>
      )}
      <div id={helpId} hidden>
        {texts.canvasHelp}
      </div>
      <div className="fr-visually-hidden" aria-live="polite">
        {onlyNode
          ? texts.selectedNode(onlyNode.label || onlyNode.id)
          : selection.nodes.length > 1 && texts.selectedNodes(selection.nodes.length)}
      </div>
    </>
  );
}
