import * as z from "zod";
import { messageOf } from "../errors";
import { getOwn, isObject, type Json } from "../json";
import { portsOfList, portsOfSchema, schemaOfPorts } from "../ports";
import { didYouMean, quote } from "../suggest";
import type { CheckableTaskType, PayloadProblem } from "../task-type";
import { everyNode, identifierSchema, jsonSchema, name, payloadOf, repeatable } from "./fields";
import type { Draft, NodeKind, Surroundings } from "./node-kind";

export const prioritySchema = z.int32();
export const MOST_RESOURCES = 16;

const outputPort = z.strictObject({ name, schema: jsonSchema.optional() });
const inputPort = z.strictObject({ ...outputPort.shape, required: z.boolean().optional() });

const schema = z.strictObject({
  ...everyNode,
  type: z.literal("TASK"),
  task_type: identifierSchema.describe("The executor that runs it"),
  payload_tpl: payloadOf("What the task is given"),
  max_retries: z.int().nonnegative().optional().describe("More attempts after a failure. Default 0"),
  retry_delay_ms: z
    .number()
    .nonnegative()
    .optional()
    .describe("The first wait between attempts, which then doubles. Default 1 second"),
  timeout_ms: z.number().positive().optional().describe("How long one attempt may take"),
  priority: prioritySchema.optional().describe("Higher goes first when tasks are queued"),
  resources: z
    .array(identifierSchema)
    .max(MOST_RESOURCES)
    .optional()
    .describe("Names of which it holds a share while it runs, such as gpu"),
  inputs: z.array(inputPort).optional().describe("Ports that replace those of the task type"),
  outputs: z.array(outputPort).optional().describe("Ports that replace those of the task type"),
  ...repeatable,
});

export type TaskNode = z.infer<typeof schema>;

const typeOf = ({ task_type }: Draft<TaskNode>, { taskTypes }: Surroundings): CheckableTaskType | undefined =>
  taskTypes?.get(task_type ?? "");

export const task = {
  schema,
  payloadField: "payload_tpl",
  callsExecutor: true,
  *faults(node) {
    for (const side of ["inputs", "outputs"] as const) {
      const ports = node[side];
      if (ports && portsOfList(ports).byName.size < ports.length) {
        yield [side, "has two ports with the same name. Rename one."];
      }
    }
  },
  *problems({ id, task_type, payload_tpl = {} }, { taskTypes }) {
    if (!taskTypes || task_type === undefined) return;
    const taskType = taskTypes.get(task_type);
    if (!taskType) {
      const fix = didYouMean(task_type, taskTypes.keys()) || " Add an executor for it to the engine.";
      const message = `Node ${quote(id)} has the task type ${quote(task_type)}, which no executor provides.${fix}`;
      yield { code: "unknown_task_type", path: ["task_type"], message };
    }
    for (const { path = [], message, ...problem } of payloadProblems(taskType, payload_tpl)) {
      yield { ...problem, path: ["payload_tpl", ...path], message: `Node ${quote(id)}: ${message}` };
    }
  },
  inputs: (node, known) => (node.inputs ? portsOfList(node.inputs) : portsOfSchema(typeOf(node, known)?.input_schema)),
  outputs: (node, known) =>
    node.outputs ? portsOfList(node.outputs) : portsOfSchema(typeOf(node, known)?.output_schema),
  result(node, known) {
    if (node.outputs) return schemaOfPorts(node.outputs);
    const { output_schema, output_hint } = typeOf(node, known) ?? {};
    const hinted = output_hint && (getOwn(node.payload_tpl, output_hint.field) ?? output_hint.otherwise);
    return output_schema ?? (isObject(hinted) ? hinted : undefined);
  },
} satisfies NodeKind<Draft<TaskNode>>;

/** A template is a user's input, so an executor's check may well stumble on it. It gets a copy, as runs share this one. */
function payloadProblems(taskType: CheckableTaskType | undefined, template: Json): readonly PayloadProblem[] {
  try {
    return taskType?.validate?.(JSON.parse(JSON.stringify(template))) ?? [];
  } catch (error) {
    return [{ code: "invalid_field", message: `${taskType?.type} could not check payload_tpl: ${messageOf(error)}` }];
  }
}
