import * as z from "zod";
import { NO_PORTS } from "../ports";
import { everyNode } from "./fields";
import type { Draft, NodeKind } from "./node-kind";

const schema = z.strictObject({
  ...everyNode,
  type: z.literal("CONDITION"),
  condition_expr: z
    .string()
    .describe(
      "JavaScript over ctx (earlier results), inputs and material. It gives true or false, or the key of a branch",
    ),
});

export type ConditionNode = z.infer<typeof schema>;

export const condition = {
  schema,
  choosesEdges: true,
  inputs: () => NO_PORTS,
  result: () => ({ type: "object", properties: { keys: { type: "array", items: { type: "string" } } } }),
} satisfies NodeKind<Draft<ConditionNode>>;
