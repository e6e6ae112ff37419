import * as z from "zod";
import { portsOfSchema } from "../ports";
import { everyNode, jsonSchema, payloadOf } from "./fields";
import type { Draft, NodeKind } from "./node-kind";

const schema = z.strictObject({
  ...everyNode,
  type: z.literal("WAIT"),
  payload_tpl: payloadOf("What is shown to whoever answers"),
  signal_schema: jsonSchema
    .optional()
    .describe("The answer's schema. A rejection fails the run, unless something after this node reads the verdict"),
  timeout_ms: z.number().positive().optional().describe("How long an approval may take. Without it, it waits for ever"),
  delay_ms: z.number().nonnegative().optional().describe("Makes it a timer, in place of an approval"),
});

export type WaitNode = z.infer<typeof schema>;

export const wait = {
  schema,
  payloadField: "payload_tpl",
  *faults(node) {
    for (const field of node.delay_ms === undefined ? [] : (["signal_schema", "timeout_ms"] as const)) {
      if (node[field] !== undefined) yield [field, "is for an approval, and delay_ms makes this a timer. Remove one."];
    }
  },
  outputs: (node) => portsOfSchema(node.signal_schema),
  result: (node) => node.signal_schema,
} satisfies NodeKind<Draft<WaitNode>>;
