import * as z from "zod";
import { ANY_PORTS, type Ports } from "../ports";
import { condition } from "./condition";
import { everyNode } from "./fields";
import { merge } from "./merge";
import type { Draft, NodeKind, Surroundings } from "./node-kind";
import { subWorkflow } from "./sub-workflow";
import { task } from "./task";
import { wait } from "./wait";

/** Every kind of node. The types below come from it, so the scheduler's and the editor's tables must list each too. */
export const NODE_KINDS = { TASK: task, CONDITION: condition, MERGE: merge, SUB_WORKFLOW: subWorkflow, WAIT: wait };

export type NodeType = keyof typeof NODE_KINDS;
export type NodeOf<Type extends NodeType> = z.infer<(typeof NODE_KINDS)[Type]["schema"]>;
export type WorkflowNode = NodeOf<NodeType>;

type NodeSchema = (typeof NODE_KINDS)[NodeType]["schema"];
export const nodeSchema = z.discriminatedUnion(
  "type",
  Object.values(NODE_KINDS).map(({ schema }) => schema) as [NodeSchema, ...NodeSchema[]],
);

type NodeField = { [Type in NodeType]: keyof NodeOf<Type> }[NodeType];
/** Lets a rule that goes by a field, such as `for_each`, read it from any node. */
type WithOthersAbsent<Node> = Node & { [Field in Exclude<NodeField, keyof Node>]?: undefined };

/** A node as validation and editors see it, less its broken fields. Its `type` narrows it, and is absent if unknown. */
export type DraftNode<Type extends NodeType | undefined = NodeType | undefined> = Type extends NodeType
  ? WithOthersAbsent<Draft<NodeOf<Type>>>
  : WithOthersAbsent<z.infer<z.ZodObject<typeof everyNode>>>;

const UNKNOWN_KIND: NodeKind<DraftNode> = { schema: z.object(everyNode), result: () => undefined };

export function kindOf({ type }: DraftNode): NodeKind<DraftNode> {
  return type === undefined ? UNKNOWN_KIND : (NODE_KINDS[type] as NodeKind<DraftNode>);
}

export function portsOf(node: DraftNode, side: "inputs" | "outputs", surroundings: Surroundings): Ports {
  return kindOf(node)[side]?.(node, surroundings) ?? ANY_PORTS;
}
