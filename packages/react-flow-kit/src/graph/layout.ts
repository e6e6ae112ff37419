import { Graph, layout } from "@dagrejs/dagre";
import { type EditableDefinition, type EditableNode, graphOf } from "@fredica/core/model";
import type { Dimensions, XYPosition } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "./card";

type Box = Dimensions & { id: string };
interface BoxLink {
  source: string;
  target: string;
}

export const COLUMN_GAP = 80;
export const ROW_GAP = 40;

// dagre's time grows faster than the nodes and the columns that edges cross, and it recurses along chains.
const MOST_WORK_FOR_DAGRE = 400;

/** The top left corner of each box, from left to right. */
export function layoutGraph(boxes: readonly Box[], links: readonly BoxLink[]): Map<string, XYPosition> {
  const indexOf = new Map(boxes.map(({ id }, index) => [id, index]));
  const pairs = links.flatMap(({ source, target }): Pair[] => {
    const [from, to] = [indexOf.get(source), indexOf.get(target)];
    return from === undefined || to === undefined || from === to ? [] : [[from, to]];
  });
  const columns = columnsOf(boxes.length, pairs);
  const work = pairs.reduce(
    (sum, [from, to]) => sum + Math.abs((columns[to] ?? 0) - (columns[from] ?? 0)),
    boxes.length,
  );
  const corners = work <= MOST_WORK_FOR_DAGRE ? withDagre(boxes, pairs) : inColumns(boxes, pairs, columns);
  return new Map(boxes.map(({ id }, index) => [id, corners[index] as XYPosition]));
}

type Pair = readonly [from: number, to: number];

function withDagre(boxes: readonly Box[], pairs: readonly Pair[]): XYPosition[] {
  // Indexes for names, as dagre keeps its nodes in plain objects and a node may be called "constructor".
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: COLUMN_GAP, nodesep: ROW_GAP, edgesep: ROW_GAP });
  for (const [index, { width, height }] of boxes.entries()) graph.setNode(`${index}`, { width, height });
  for (const [from, to] of pairs) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  return boxes.map(({ width, height }, index) => {
    const { x, y } = graph.node(`${index}`);
    return { x: Math.round(x - width / 2), y: Math.round(y - height / 2) };
  });
}

/** Each box is one column past the last of its sources. What lies on a cycle stays where it had got to. */
function columnsOf(count: number, pairs: readonly Pair[]): number[] {
  const boxes = Array.from({ length: count }, () => ({ column: 0, waiting: 0, targets: [] as number[] }));
  const at = (index: number) => boxes[index] as (typeof boxes)[number];
  for (const [from, to] of pairs) {
    at(from).targets.push(to);
    at(to).waiting++;
  }
  const ready = boxes.filter(({ waiting }) => waiting === 0);
  for (const { column, targets } of ready) {
    for (const target of targets.map(at)) {
      target.column = Math.max(target.column, column + 1);
      if (--target.waiting === 0) ready.push(target);
    }
  }
  return boxes.map(({ column }) => column);
}

/** One pass for a large graph: each column is sorted by where its boxes' sources are. */
function inColumns(boxes: readonly Box[], pairs: readonly Pair[], columns: readonly number[]): XYPosition[] {
  const sources = boxes.map((): number[] => []);
  for (const [from, to] of pairs) sources[to]?.push(from);
  const members: number[][] = [];
  for (const [index, column] of columns.entries()) {
    members[column] ??= [];
    members[column].push(index);
  }

  const corners: XYPosition[] = [];
  let x = 0;
  for (const column of members.filter(Boolean)) {
    const wishes = column.map((index) => {
      const before = (sources[index] ?? []).flatMap((source) => corners[source]?.y ?? []);
      return { index, box: boxes[index] as Box, y: before.reduce((sum, y) => sum + y / before.length, 0) };
    });
    let y = -wishes.reduce((sum, { box }) => sum + box.height + ROW_GAP, 0) / 2;
    for (const { index, box } of wishes.sort((a, b) => a.y - b.y)) {
      corners[index] = { x, y: Math.round(y) };
      y += box.height + ROW_GAP;
    }
    x += wishes.reduce((widest, { box }) => Math.max(widest, box.width), 0) + COLUMN_GAP;
  }
  return corners;
}

const plainCard = (): Dimensions => ({ width: CARD_WIDTH, height: CARD_HEIGHT });

/** Where every node of a workflow goes when it is laid out afresh. */
export function layoutDefinition(
  definition: EditableDefinition,
  sizeOf: (node: EditableNode) => Dimensions = plainCard,
): Map<string, XYPosition> {
  return layoutGraph(
    graphOf(definition).vertices.map(({ node }) => ({ id: node.id, ...sizeOf(node) })),
    definition.edges.map((edge) => ({ source: edge.source_node_id, target: edge.target_node_id })),
  );
}

/** A workflow's own positions. Nodes that have none are laid out below those that do. */
export function positionsOf(
  definition: EditableDefinition,
  sizeOf: (node: EditableNode) => Dimensions = plainCard,
): Map<string, XYPosition> {
  const positions = new Map<string, XYPosition>();
  const unplaced: EditableNode[] = [];
  let [left, bottom] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { node } of graphOf(definition).vertices) {
    if (!node.position) {
      unplaced.push(node);
      continue;
    }
    positions.set(node.id, node.position);
    left = Math.min(left, node.position.x);
    bottom = Math.max(bottom, node.position.y + sizeOf(node).height + ROW_GAP);
  }
  if (unplaced.length === 0) return positions;

  const laidOut = layoutDefinition({ ...definition, nodes: unplaced }, sizeOf);
  const top = [...laidOut.values()].reduce((least, { y }) => Math.min(least, y), 0);
  const [dx, dy] = positions.size > 0 ? [left, bottom - top] : [0, 0];
  for (const [id, { x, y }] of laidOut) positions.set(id, { x: x + dx, y: y + dy });
  return positions;
}
