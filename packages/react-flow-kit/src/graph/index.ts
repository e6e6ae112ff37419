export {
  CARD_HEIGHT,
  CARD_WIDTH,
  type Card,
  type CardNode,
  type CardPort,
  type CardTone,
  cardNode,
  cardSize,
  handleIds,
} from "./card";
export { describeCard } from "./describe-card";
export { type EdgeTone, type LabelledEdge, labelledEdge, workflowEdges } from "./edges";
export { GraphCanvas, type GraphCanvasProps } from "./graph-canvas";
export { layoutGraph, positionsOf } from "./layout";
export { FlowHandles, NodeCard } from "./node-card";
export { NodeIcon } from "./node-icon";
