import {
  type Definition,
  type DefinitionSummary,
  definitionSchema,
  edgeSchema,
  type NodeRecord,
  RUN_STATUSES,
  type Run,
  type RunSummary,
  type TaskType,
} from "@fredica/core";
import * as z from "zod";

/** Fails to compile when the engine's type gains or loses a field. */
type FieldsOf<Answer> = Record<keyof Answer, z.ZodType>;

const time = z.number().describe("Unix seconds");
const optionalId = z.string().nullable();
const json = z.unknown();
const jsonObject = z.record(z.string(), json);
const path = z.array(z.union([z.string(), z.int()]));
const usage = z.record(z.string(), z.number());
const nodeError = z.object({ code: z.string(), message: z.string() });

const definitionSummary = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().optional(),
  version: z.int(),
  source_type: z.enum(["system", "user", "system_fork"]),
  parent_def_id: optionalId,
  draft: z.boolean().optional(),
  created_at: time,
  updated_at: time,
} satisfies FieldsOf<DefinitionSummary>);

const definition = z.object({
  ...definitionSchema.shape,
  ...definitionSummary.shape,
  edges: z.array(edgeSchema.required({ id: true })),
} satisfies FieldsOf<Definition>);

const problem = nodeError.extend({ node_id: z.string().optional(), edge_id: z.string().optional(), path });

const runSummary = z.object({
  id: z.string(),
  tenant_id: optionalId,
  workflow_def_id: z.string(),
  workflow_def_ver: z.int(),
  material_id: optionalId,
  status: z.enum(RUN_STATUSES),
  error: nodeError.extend({ node_id: optionalId, origin: z.string().optional() }).nullable(),
  target_node_id: optionalId,
  start_node_id: optionalId,
  from_run_id: optionalId,
  priority: z.int(),
  business_date: z.string(),
  schedule_id: optionalId,
  dry_run: z.boolean(),
  total_nodes: z.int(),
  done_nodes: z.int(),
  created_at: time,
  completed_at: time.nullable(),
} satisfies FieldsOf<RunSummary>);

const nodeRecord = z.object({
  id: z.string(),
  node_def_id: z.string().describe("The node's full path, such as slot[3].inner"),
  task_id: optionalId,
  status: z.enum([...RUN_STATUSES, "skipped"]),
  attempts: z.int(),
  payload: json,
  result: json,
  error: nodeError.nullable(),
  progress: z.number().nullable(),
  usage: usage.nullable(),
  inherited: z.boolean(),
  created_at: time,
  started_at: time.nullable(),
  completed_at: time.nullable(),
} satisfies FieldsOf<NodeRecord>);

const run = z.object({
  ...runSummary.shape,
  inputs: jsonObject,
  material: jsonObject.nullable(),
  context: jsonObject.describe("The results of the top-level nodes, by id"),
  output: json,
  usage,
  nodes: z.array(nodeRecord),
} satisfies FieldsOf<Run>);

/** The shapes of the engine's answers, by the names that routes give. They describe, and check nothing. */
export const engineAnswers = {
  Definition: definition,
  DefinitionSummary: definitionSummary,
  DeletedDefinition: z.object({ referenced_by: z.array(z.string()) }),
  ValidationResult: z.object({ errors: z.array(problem), warnings: z.array(problem) }),
  Run: run,
  RunSummary: runSummary,
  NodeRecord: nodeRecord,
  RunDefinitions: z.object({ definition, sub_workflows: z.array(definition) }),
  RunEvent: z.looseObject({
    type: z.string().describe("Such as run.completed or node.started. Each has further fields of its own"),
    run_id: z.string(),
    node_id: z.string().optional(),
    seq: z.int(),
    at: time,
    live: z.literal(true).optional().describe("Never stored, and so never sent again"),
  }),
  TaskType: z.object({
    type: z.string(),
    description: z.string().optional(),
    effects: z.enum(["none", "repeatable", "once"]),
    input_schema: jsonObject.optional(),
    output_schema: jsonObject.optional(),
  } satisfies FieldsOf<TaskType>),
};
