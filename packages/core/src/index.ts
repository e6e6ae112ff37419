export * from "./model/index";
export type { Clock } from "./runtime/clock";
export type {
  CreateDefinitionRequest,
  DefinitionQuery,
  Definitions,
  DeletedDefinition,
  ForkOptions,
  UpdateDefinitionRequest,
} from "./runtime/definitions/definitions";
export type { DocumentChange, Documents, PluginDocument } from "./runtime/documents";
export { type EngineApi, type StopOptions, WorkflowEngine } from "./runtime/engine";
export type { EngineEvents } from "./runtime/event-hub";
export { defineExecutor, type Effect, type Executor, type TaskContext } from "./runtime/executor";
export { compileJsonSchema, type SchemaCheck } from "./runtime/json-schema";
export * from "./runtime/operations";
export type { EngineOptions, LookupContext } from "./runtime/options";
export type * from "./runtime/queue/queue";
export { fingerprint } from "./runtime/receipts";
export { requestSchemas } from "./runtime/request-schemas";
export { checkRequest, pageFields, type WriteOptions } from "./runtime/requests";
export { retryAfterMs } from "./runtime/retry-after";
export type { EventsOptions, WaitOptions } from "./runtime/runs/follow";
export type { ResumeOptions, StartRunRequest } from "./runtime/runs/opening";
export type { PinnedWorkflow, Pins, RunDefinitions, RunQuery, Runs, StartOptions } from "./runtime/runs/runs";
export type { SignalRequest } from "./runtime/runs/signal";
export type { ConditionEvaluator, ConditionRequest, ConditionValue } from "./runtime/sandbox/condition-evaluator";
export type * from "./runtime/store";
export { describeExecutor } from "./runtime/task-catalog";
export type { AgendaEntry } from "./scheduler/agenda";
