import * as z from "zod";
import { shapeOf } from "../shape";
import { everyNode, payloadOf } from "./fields";
import type { Draft, NodeKind } from "./node-kind";

const schema = z.strictObject({
  ...everyNode,
  type: z.literal("MERGE"),
  payload_tpl: payloadOf("What later nodes read from this one"),
});

export type MergeNode = z.infer<typeof schema>;

export const merge = {
  schema,
  payloadField: "payload_tpl",
  joinsBranches: true,
  result: (node) => shapeOf(node.payload_tpl ?? {}),
} satisfies NodeKind<Draft<MergeNode>>;
