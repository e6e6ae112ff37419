// The part of the model that the manual names, and the root exports too.

export type {
  Definition,
  DefinitionContent,
  DefinitionInput,
  DefinitionSummary,
  EdgeInput,
  RunDefinitions,
  SourceType,
  WorkflowEdge,
} from "./definition";
export { type DefinitionDiff, diffDefinitions, type FieldChange, isEmptyDiff, type ListDiff } from "./diff";
export { type ErrorCode, FredicaError, TaskError, type TaskErrorOptions } from "./errors";
export type { LiveEvent, RunEvent } from "./events";
export type { Json, JsonObject, JsonPath, JsonSchema } from "./json";
export type { Limits } from "./limits";
export type { ConditionNode } from "./nodes/condition";
export type { NodeType, WorkflowNode } from "./nodes/index";
export type { MergeNode } from "./nodes/merge";
export type { SubWorkflowNode } from "./nodes/sub-workflow";
export type { TaskNode } from "./nodes/task";
export type { WaitNode } from "./nodes/wait";
export type { InputPort, OutputPort } from "./ports";
export {
  type EffectRecord,
  hasEnded,
  type NodeError,
  type NodeRecord,
  type NodeStatus,
  type Run,
  type RunError,
  type RunStatus,
  type RunSummary,
  type Simulated,
  type Usage,
} from "./run";
export type { Effects, OutputHint, PayloadProblem, TaskIcon, TaskType } from "./task-type";
export { hasPlaceholder } from "./template";
export type { Problem, ValidationResult } from "./validation/problems";
export { type ValidationOptions, validateDefinition } from "./validation/validate";
