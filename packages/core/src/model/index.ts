export {
  type ConditionNode,
  type Definition,
  type DefinitionContent,
  type DefinitionInput,
  type DefinitionSummary,
  definitionSchema,
  type EdgeInput,
  edgeSchema,
  type InputPort,
  type MergeNode,
  type NodeType,
  nodeSchema,
  type OutputPort,
  type SourceType,
  type SubWorkflowNode,
  type TaskNode,
  type WaitNode,
  type WorkflowEdge,
  type WorkflowNode,
} from "./definition";
export * from "./diff";
export * from "./editing/index";
export { type ErrorCode, FredicaError, TaskError, type TaskErrorOptions } from "./errors";
export type { LiveEvent, RunEvent } from "./events";
export type { Json, JsonObject, JsonPath, JsonSchema } from "./json";
export { DEFAULT_LIMITS, type Limits } from "./limits";
export {
  type EffectRecord,
  hasEnded,
  type NodeError,
  type NodeRecord,
  type NodeStatus,
  RUN_STATUSES,
  type Run,
  type RunError,
  type RunStatus,
  type RunSummary,
  type Simulated,
  type Usage,
} from "./run";
export type { Effects, PayloadProblem, TaskIcon, TaskType } from "./task-type";
export { hasPlaceholder } from "./template";
export * from "./toolkit";
export type { Problem, ValidationResult } from "./validation/problems";
export { type ValidationOptions, validateDefinition } from "./validation/validate";
