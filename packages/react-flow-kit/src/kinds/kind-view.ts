import type { DraftNode, EditableNode, NodeType, WorkflowNode } from "@fredica/core/model";
import type { LucideIcon } from "lucide-react";
import type { Words } from "../provider/messages";

export type Look = readonly [icon: LucideIcon, hue: number];

/** The controls that the property panel has. */
export type ControlName =
  | "condition"
  | "declaredPorts"
  | "delay"
  | "duration"
  | "forEach"
  | "integer"
  | "names"
  | "payload"
  | "schema"
  | "subWorkflow"
  | "taskType"
  | "template";

/** One field in the property panel. Its English hint is its description in the engine's schema. */
export interface FieldView<Node = EditableNode> {
  tab: "setup" | "options";
  control: ControlName;
  label: Words;
  chineseHint?: string;
  /** Its own fields are those of the node's result, so what reads one follows it when it is renamed. */
  shapesResult?: boolean;
  /** Default: always. */
  isShown?(node: Node): boolean;
}

type OwnField<Type extends NodeType> = Exclude<keyof Extract<WorkflowNode, { type: Type }>, keyof WorkflowNode>;

/** All that the kit needs to know of one kind of node. It is data, so the run viewer loads no part of the editor for it. */
export interface KindView<Type extends NodeType = NodeType, Node = DraftNode<Type>> {
  name: Words;
  look: Look;
  /** What the palette offers, each with the node that it adds. */
  entries: readonly { label?: Words; hint: Words; blank: DraftNode<Type> }[];
  /** Every field that is its own, in the panel's order. */
  fields: Record<OwnField<Type>, FieldView<Node>>;
  cardTone?: "slot";
  /** Code that its card and the run viewer show. */
  code?(node: Node): string | undefined;
  /** A run keeps what it was given, apart from its result. */
  recordsPayload?: boolean;
  /** A dry run can be told its result. */
  takesMocks?: boolean;
}
