import * as z from "zod";
import { isObject } from "../json";
import { portsOfSchema } from "../ports";
import { shapeOf } from "../shape";
import { everyNode, identifierSchema, json, jsonSchema, repeatable } from "./fields";
import type { Draft, NodeKind } from "./node-kind";

const mapping = json
  .refine((value) => isObject(value) || typeof value === "string", "must be an object of templates")
  .meta({ type: ["object", "string"] })
  .optional();

const schema = z.strictObject({
  ...everyNode,
  type: z.literal("SUB_WORKFLOW"),
  sub_def_id: identifierSchema.describe("The workflow that fills this slot"),
  input_mapping: mapping.describe(
    "The sub-workflow's inputs. A placeholder, which starts with %, reads an input or an earlier result",
  ),
  output_mapping: mapping.describe(
    "The slot's result, read from inside as %sub.node.field%. Without it, the sub-workflow's own output",
  ),
  gives: jsonSchema.optional().describe("The schema of the inputs that this slot gives any workflow that fills it"),
  wants: jsonSchema
    .optional()
    .describe("The schema of the result that it wants back. A workflow that gives another gets a warning"),
  ...repeatable,
});

export type SubWorkflowNode = z.infer<typeof schema>;

export const subWorkflow = {
  schema,
  payloadField: "input_mapping",
  inputs: ({ sub_def_id = "" }, { findSubWorkflow }) => portsOfSchema(findSubWorkflow?.(sub_def_id)?.input_schema),
  result: ({ sub_def_id = "", output_mapping }, { findSubWorkflow }) =>
    shapeOf(output_mapping ?? findSubWorkflow?.(sub_def_id)?.output ?? {}),
} satisfies NodeKind<Draft<SubWorkflowNode>>;
