import * as z from "zod";
import { shapeOf } from "../shape";
import { everyNode, payload_tpl } from "./fields";
import type { Draft, NodeKind } from "./node-kind";

const schema = z.strictObject({ ...everyNode, type: z.literal("MERGE"), payload_tpl });

export type MergeNode = z.infer<typeof schema>;

export const merge = {
  schema,
  payloadField: "payload_tpl",
  joinsBranches: true,
  result: (node) => shapeOf(node.payload_tpl ?? {}),
} satisfies NodeKind<Draft<MergeNode>>;
