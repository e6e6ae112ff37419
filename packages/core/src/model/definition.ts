import * as z from "zod";
import { identifierSchema, json, jsonObject, jsonSchema, name } from "./nodes/fields";
import { nodeSchema } from "./nodes/index";

export const NODE_ID = /^[\p{L}\p{M}\p{N}_-]{1,200}$/u;

export const edgeSchema = z.strictObject({
  id: name.optional(),
  source_node_id: z.string(),
  target_node_id: z.string(),
  condition_key: z.string().optional().describe("The result of the CONDITION for which this edge is taken, or default"),
  on_error: z.boolean().optional().describe("Taken only when the source fails"),
  source_handle: name.optional(),
  target_handle: name.optional(),
});

export const definitionSchema = z.strictObject({
  id: identifierSchema.optional().describe("What slots and schedules call it"),
  name,
  description: z.string().optional(),
  nodes: z.array(nodeSchema),
  edges: z.array(edgeSchema).optional(),
  input_schema: jsonSchema.optional().describe("A JSON Schema for the run's inputs, read as %inputs.name%"),
  output: json.optional().describe("A template for the run's result"),
  fail_fast: z.boolean().optional().describe("Cancel the other nodes as soon as one fails"),
  guarded: z.boolean().optional().describe("Refuse a start that says neither to try it nor to execute it"),
  metadata: jsonObject.optional(),
});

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

/** The versions that a run pinned. */
export interface RunDefinitions {
  definition: Definition;
  sub_workflows: Definition[];
}
