import { WorkflowDefinitionEditor } from "@fredica/react-flow-kit";
import "@fredica/react-flow-kit/styles.css";
import { Background, Controls, MiniMap, ReactFlow, useNodesState } from "@xyflow/react";
import "@xyflow/react/dist/style.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const fields = { type: "object", properties: { text: { type: "string" } } };
const taskTypes = [{ type: "STEP", effects: "none", input_schema: fields, output_schema: fields }];
const DRAG_MS = 2000;

function Editor({ workflow }) {
  const [value, setValue] = useState(workflow);
  return <WorkflowDefinitionEditor value={value} onChange={setValue} taskTypes={taskTypes} />;
}

/** React Flow's own nodes and edges, with the same background, buttons and overview. */
function Bare({ workflow }) {
  const [first] = useState(() => ({
    nodes: workflow.nodes.map(({ id, position }) => ({
      id,
      position,
      data: { label: id },
      sourcePosition: "right",
      targetPosition: "left",
    })),
    edges: workflow.edges.map((edge, index) => ({
      id: `${index}`,
      source: edge.source_node_id,
      target: edge.target_node_id,
    })),
  }));
  const [nodes, , onNodesChange] = useNodesState(first.nodes);
  return (
    <ReactFlow
      nodes={nodes}
      edges={first.edges}
      onNodesChange={onNodesChange}
      minZoom={0.03}
      defaultViewport={{ x: 280, y: 450, zoom: 0.75 }}
    >
      <Background />
      <Controls />
      <MiniMap />
    </ReactFlow>
  );
}

const frame = () => new Promise(requestAnimationFrame);
const painted = () => frame().then(() => new Promise((resolve) => setTimeout(resolve)));
const find = (selector) => document.querySelector(selector);

async function until(holds) {
  while (!holds()) await frame();
  await painted();
}

async function settle() {
  for (let count = 0; count < 30; count++) await frame();
}

/** Each of these gives a number. */
window.measure = {
  async open(kind, workflow) {
    const View = kind === "bare" ? Bare : Editor;
    const start = performance.now();
    createRoot(find("#root")).render(<View workflow={workflow} />);
    await until(() => find(".react-flow__edge"));
    return performance.now() - start;
  },

  async showAll() {
    find('.react-flow__controls-fitview, [aria-label="Show everything"]').click();
    await settle();
    return document.querySelectorAll(".react-flow__node").length;
  },

  /** Frames a second, with the pointer moving in each. */
  async drag() {
    await settle();
    const node = find('.react-flow__node[data-id="n0"]');
    const { x, y, width, height } = node.getBoundingClientRect();
    const send = (target, type, turn) => {
      const at = { clientX: x + width / 2 + 60 * (1 - Math.cos(turn)), clientY: y + height / 2 + 60 * Math.sin(turn) };
      target.dispatchEvent(new MouseEvent(type, { ...at, bubbles: true, view: window, buttons: 1 }));
    };
    send(node, "mousedown", 0);
    const places = new Set();
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < DRAG_MS; frames++) {
      send(window, "mousemove", (frames + 1) / 4);
      await frame();
      places.add(node.style.transform);
    }
    const rate = (frames * 1000) / (performance.now() - start);
    send(window, "mouseup", 0);
    if (places.size < 3) throw new Error("The node did not move.");
    return rate;
  },

  /** Milliseconds from a letter in a node's field to the paint after it. */
  async type() {
    find('.react-flow__node[data-id="n0"]').click();
    await until(() => find(".cm-content"));
    await settle();
    find(".cm-content").focus();
    const start = performance.now();
    const letters = "the quick brown fox jumps";
    for (const letter of letters) {
      document.execCommand("insertText", false, letter);
      await painted();
    }
    return (performance.now() - start) / letters.length;
  },
};
