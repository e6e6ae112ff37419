import type { EditableNode, NodeStatus, NodeType } from "@fredica/core/model";
import { type Node, type NodeHandle, Position, type XYPosition } from "@xyflow/react";
import type { ReactNode } from "react";

export const CARD_WIDTH = 220;
export const CARD_HEIGHT = 60;
const PORT_HEIGHT = 22;
export const ERROR_HANDLE_TOP = 49;
const PORTS_PADDING = 6;
const HANDLE_SIZE = 10;

type CardTone = "locked" | "slot" | NodeStatus | "added" | "removed" | "changed";

export interface CardPort {
  name: string;
  type?: string;
  required?: boolean;
}

export interface Card {
  title: string;
  subtitle?: string;
  kind?: NodeType;
  icon?: ReactNode;
  /** What it shows, for its icon and for the host's `nodeRenderers`. */
  node?: EditableNode;
  tone?: CardTone;
  badges?: ReactNode;
  /** From 0 to 1. */
  progress?: number;
  /** It runs once for each element of a list. */
  stacked?: boolean;
  inputs?: readonly CardPort[];
  outputs?: readonly CardPort[];
  /** Gives `on_error` edges a handle of their own, below the main one. */
  errorHandle?: boolean;
}

export type CardNode = Node<{ card: Card }, "card">;

/** The ids of a card's handles. A port's name is escaped, as React Flow puts the id into a CSS selector. */
export const handleIds = {
  in: "in",
  out: "out",
  error: "error",
  port: (name: string): string => `port:${encodeURIComponent(JSON.stringify(name))}`,
  portName: (id: string | null | undefined): string | undefined =>
    id?.startsWith("port:") ? JSON.parse(decodeURIComponent(id.slice(5))) : undefined,
};

export function cardSize({ inputs = [], outputs = [] }: Card): { width: number; height: number } {
  const rows = Math.max(inputs.length, outputs.length);
  return { width: CARD_WIDTH, height: CARD_HEIGHT + (rows > 0 ? rows * PORT_HEIGHT + PORTS_PADDING : 0) };
}

export function cardHandles(card: Card): NodeHandle[] {
  const at = (id: string, position: Position, x: number, y: number): NodeHandle => ({
    id,
    type: position === Position.Left ? "target" : "source",
    position,
    x: x - HANDLE_SIZE / 2,
    y: y - HANDLE_SIZE / 2,
    width: HANDLE_SIZE,
    height: HANDLE_SIZE,
  });
  const rowY = (row: number): number => CARD_HEIGHT + (row + 0.5) * PORT_HEIGHT;
  return [
    at(handleIds.in, Position.Left, 0, CARD_HEIGHT / 2),
    at(handleIds.out, Position.Right, CARD_WIDTH, CARD_HEIGHT / 2),
    ...(card.errorHandle ? [at(handleIds.error, Position.Right, CARD_WIDTH, ERROR_HANDLE_TOP)] : []),
    ...(card.inputs ?? []).map(({ name }, row) => at(handleIds.port(name), Position.Left, 0, rowY(row))),
    ...(card.outputs ?? []).map(({ name }, row) => at(handleIds.port(name), Position.Right, CARD_WIDTH, rowY(row))),
  ];
}

/** Its size and handles are worked out, so that React Flow draws the whole graph without measuring it first. */
export function cardNode(id: string, position: XYPosition, card: Card, extra?: Partial<CardNode>): CardNode {
  const size = cardSize(card);
  const handles = cardHandles(card);
  return {
    id,
    type: "card",
    position,
    data: { card },
    ariaLabel: card.title,
    ...size,
    measured: size,
    handles,
    ...extra,
  };
}
