import type {
  DefinitionDiff,
  DefinitionSummary,
  FoundRun,
  NodeRecord,
  Run,
  RunSummary,
  SavedDefinition,
  Schedule,
  ScheduleSlot,
  SecretSummary,
  TaskType,
  WorkflowFile,
} from "@fredica/core";
import { definitionSchema, edgeSchema, nodeSchema, RUN_STATUSES } from "@fredica/core/internal";
import * as z from "zod";

/** Fails to compile when the engine's type gains or loses a field. */
export type FieldsOf<Answer> = Record<keyof Answer, z.ZodType>;

export const time = z.number().describe("Unix seconds");
const optionalId = z.string().nullable();
export const json = z.unknown();
export const jsonObject = z.record(z.string(), json);
export const path = z.array(z.union([z.string(), z.int()]));
export const usage = z.record(z.string(), z.number());
export const nodeError = z.object({ code: z.string(), message: z.string() });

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

const edge = edgeSchema.required({ id: true });

const problem = nodeError.extend({ node_id: z.string().optional(), edge_id: z.string().optional(), path });
const warnings = z.array(problem).optional().describe("After a change: the schedules that can no longer start");

const definition = z.object({
  ...definitionSchema.shape,
  ...definitionSummary.shape,
  edges: z.array(edge),
  warnings,
} satisfies FieldsOf<SavedDefinition>);

const fieldChanges = z.array(z.object({ path, before: json.optional(), after: json.optional() }));
const changesTo = (part: z.ZodType) =>
  z.object({
    added: z.array(part),
    removed: z.array(part),
    changed: z.array(z.object({ id: z.string(), changes: fieldChanges })),
  });

const definitionDiff = z.object({
  fields: fieldChanges,
  nodes: changesTo(nodeSchema).extend({ moved: z.array(z.string()) }),
  edges: changesTo(edge),
} satisfies FieldsOf<DefinitionDiff>);

const workflowFile = z.object({
  format: z.literal("fredica-workflow"),
  format_version: z.int(),
  definition: jsonObject,
  sub_workflows: z.array(jsonObject),
} satisfies FieldsOf<WorkflowFile>);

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
  simulated: z.enum(["mock", "dry_run", "sample"]).nullable(),
  effects: z.array(z.object({ key: z.string(), status: z.enum(["confirmed", "uncertain"]), receipt: json })),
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

const schedule = z.object({
  id: z.string(),
  name: z.string().nullable(),
  workflow_def_id: z.string(),
  cron: z.string(),
  timezone: z.string(),
  inputs: jsonObject,
  material_id: optionalId,
  target_node_id: optionalId,
  priority: z.int(),
  business_date_offset: z.int(),
  overlap: z.enum(["skip", "allow"]),
  catch_up: z.int(),
  paused: z.boolean(),
  version: z.int(),
  next_at: time.nullable(),
  last_run_id: optionalId,
  queued_dates: z.array(z.string()),
  created_at: time,
  updated_at: time,
} satisfies FieldsOf<Schedule>);

const scheduleSlot = z.object({
  scheduled_at: time,
  until_at: time.nullable(),
  business_date: z.string(),
  workflow_def_id: z.string(),
  status: z.enum(["started", "skipped"]),
  run_id: optionalId,
  reason: z.enum(["overlap", "missed", "paused", "refused"]).nullable(),
  error: nodeError.nullable(),
  backfill: z.boolean(),
  recorded_at: time,
} satisfies FieldsOf<ScheduleSlot>);

/** The shapes of the engine's answers, by the names that routes give. They describe, and check nothing. */
export const engineAnswers = {
  Definition: definition,
  DefinitionSummary: definitionSummary,
  DeletedDefinition: z.object({ referenced_by: z.array(z.string()), warnings }),
  ValidationResult: z.object({ errors: z.array(problem), warnings: z.array(problem) }),
  DefinitionDiff: definitionDiff,
  WorkflowFile: workflowFile,
  WorkflowNode: nodeSchema,
  WorkflowEdge: edge,
  Run: run,
  RunSummary: runSummary,
  FoundRun: z.object({
    ...runSummary.shape,
    input_preview: z.record(z.string(), z.string()),
    next_run_id: optionalId,
    open_approvals: z.int(),
  } satisfies FieldsOf<FoundRun>),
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
  PrunedRuns: z.object({ deleted: z.int() }),
  Schedule: schedule,
  ScheduleSlot: scheduleSlot,
  Backfill: z.object({ run_ids: z.array(z.string()), queued_dates: z.array(z.string()) }),
  Time: time,
  SecretSummary: z.object({ name: z.string(), updated_at: time } satisfies FieldsOf<SecretSummary>),
  RotatedSecrets: z.object({ rotated: z.int() }),
  Account: z.object({ id: z.string() }),
  TaskType: z.object({
    type: z.string(),
    title: z.string().optional(),
    description: z.string().optional(),
    category: z.string().optional(),
    icon: z.string().optional(),
    hidden: z.boolean().optional(),
    effects: z.enum(["none", "repeatable", "once"]),
    input_schema: jsonObject.optional(),
    output_schema: jsonObject.optional(),
    output_hint: z.object({ field: z.string(), otherwise: jsonObject.optional() }).optional(),
  } satisfies FieldsOf<TaskType>),
};
