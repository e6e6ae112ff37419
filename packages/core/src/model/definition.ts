import * as z from "zod";
import { isObject, type Json, type JsonObject, type JsonSchema } from "./json";

export const NODE_ID = /^[\p{L}\p{M}\p{N}_-]{1,200}$/u;

/** An id that a host chooses. Databases cannot keep NUL or half a surrogate pair in a key. */
export const identifierSchema = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,256}$/u, "must be 1 to 256 characters, with no control character");

// A definition has been through JSON before it gets here, so these need not walk their values again.
const json = z.unknown() as z.ZodType<Json>;
const jsonObject = json.refine(isObject, "must be an object").meta({ type: "object" }) as z.ZodType<JsonObject>;
const jsonSchema = json
  .refine((value) => isObject(value) || typeof value === "boolean", "must be a JSON Schema")
  .meta({ type: ["object", "boolean"] }) as z.ZodType<JsonSchema>;
const mapping = json
  .refine((value) => isObject(value) || typeof value === "string", "must be an object of templates")
  .meta({ type: ["object", "string"] });
const name = z.string().min(1);
export const prioritySchema = z.int32();
export const MOST_RESOURCES = 16;

const outputPortSchema = z.strictObject({ name, schema: jsonSchema.optional() });
const inputPortSchema = z.strictObject({ ...outputPortSchema.shape, required: z.boolean().optional() });

const everyNode = {
  id: z.string(),
  label: z.string().optional(),
  join: z.enum(["any", "all"]).optional(),
  position: z.strictObject({ x: z.number(), y: z.number() }).optional(),
  locked: z.boolean().optional(),
  metadata: jsonObject.optional(),
};

const repeatable = {
  for_each: z
    .union([z.string(), z.array(json)], 'must be a template that gives an array, such as "%inputs.files%"')
    .optional(),
  max_parallel: z.int().positive().optional(),
};

export const nodeSchemas = {
  TASK: z.strictObject({
    ...everyNode,
    type: z.literal("TASK"),
    task_type: identifierSchema,
    payload_tpl: json.optional(),
    max_retries: z.int().nonnegative().optional(),
    retry_delay_ms: z.number().nonnegative().optional(),
    timeout_ms: z.number().positive().optional(),
    priority: prioritySchema.optional(),
    resources: z.array(identifierSchema).max(MOST_RESOURCES).optional(),
    inputs: z.array(inputPortSchema).optional(),
    outputs: z.array(outputPortSchema).optional(),
    ...repeatable,
  }),
  CONDITION: z.strictObject({ ...everyNode, type: z.literal("CONDITION"), condition_expr: z.string() }),
  MERGE: z.strictObject({ ...everyNode, type: z.literal("MERGE"), payload_tpl: json.optional() }),
  SUB_WORKFLOW: z.strictObject({
    ...everyNode,
    type: z.literal("SUB_WORKFLOW"),
    sub_def_id: identifierSchema,
    input_mapping: mapping.optional(),
    output_mapping: mapping.optional(),
    ...repeatable,
  }),
  WAIT: z.strictObject({
    ...everyNode,
    type: z.literal("WAIT"),
    payload_tpl: json.optional(),
    signal_schema: jsonSchema.optional(),
    timeout_ms: z.number().positive().optional(),
    delay_ms: z.number().nonnegative().optional(),
  }),
};

export const nodeSchema = z.discriminatedUnion("type", [
  nodeSchemas.TASK,
  nodeSchemas.CONDITION,
  nodeSchemas.MERGE,
  nodeSchemas.SUB_WORKFLOW,
  nodeSchemas.WAIT,
]);

export const edgeSchema = z.strictObject({
  id: name.optional(),
  source_node_id: z.string(),
  target_node_id: z.string(),
  condition_key: z.string().optional(),
  on_error: z.boolean().optional(),
  source_handle: name.optional(),
  target_handle: name.optional(),
});

export const definitionSchema = z.strictObject({
  id: identifierSchema.optional(),
  name,
  description: z.string().optional(),
  nodes: z.array(nodeSchema),
  edges: z.array(edgeSchema).optional(),
  input_schema: jsonSchema.optional(),
  output: json.optional(),
  fail_fast: z.boolean().optional(),
  guarded: z.boolean().optional(),
  metadata: jsonObject.optional(),
});

export type InputPort = z.infer<typeof inputPortSchema>;
export type OutputPort = z.infer<typeof outputPortSchema>;
export type TaskNode = z.infer<typeof nodeSchemas.TASK>;
export type ConditionNode = z.infer<typeof nodeSchemas.CONDITION>;
export type MergeNode = z.infer<typeof nodeSchemas.MERGE>;
export type SubWorkflowNode = z.infer<typeof nodeSchemas.SUB_WORKFLOW>;
export type WaitNode = z.infer<typeof nodeSchemas.WAIT>;
export type WorkflowNode = z.infer<typeof nodeSchema>;
export type NodeType = WorkflowNode["type"];
export type EdgeInput = z.infer<typeof edgeSchema>;
export type WorkflowEdge = EdgeInput & { id: string };

/** A workflow as its author writes it. */
export type DefinitionInput = z.infer<typeof definitionSchema>;

/** What a version holds, with nothing that the engine sets. */
export type DefinitionContent = Omit<DefinitionInput, "id" | "edges"> & { edges: WorkflowEdge[] };

export type SourceType = "system" | "user" | "system_fork";

/** The fields that the engine sets. They are ignored on the way in, so that what was read can be saved again. */
export interface DefinitionStamp {
  id: string;
  version: number;
  source_type: SourceType;
  parent_def_id: string | null;
  /** True for a version saved with `draft: true`: it may have errors, and it never runs. */
  draft?: boolean;
  created_at: number;
  updated_at: number;
}

/** Those of them that an author cannot choose, and what the answer to a save may add. */
export const STAMP_FIELDS = [
  "version",
  "source_type",
  "parent_def_id",
  "draft",
  "created_at",
  "updated_at",
  "warnings",
];

export type Definition = DefinitionContent & DefinitionStamp;
export type DefinitionSummary = DefinitionStamp & Pick<DefinitionContent, "name" | "description">;

/** A node with every field that any type has. Validation works on these, as it must go on past a broken field. */
export type AnyNode = { id: string; type?: NodeType } & Partial<
  Omit<TaskNode, "type"> & Omit<ConditionNode, "type"> & Omit<SubWorkflowNode, "type"> & Omit<WaitNode, "type">
>;
