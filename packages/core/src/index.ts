export * from "./model/public";
export type { SavedDefinition } from "./runtime/api/definitions/definition-writer";
export type { Definitions, DeletedDefinition } from "./runtime/api/definitions/definitions";
export type {
  CreateDefinitionRequest,
  DefinitionQuery,
  DiffRequest,
  ForkOptions,
  ImportRequest,
  RestoreRequest,
  UpdateDefinitionRequest,
  UpgradeForkOptions,
  VersionChoice,
} from "./runtime/api/definitions/requests";
export type { ExportedDefinition, WorkflowFile } from "./runtime/api/definitions/workflow-file";
export type { DocumentChange, Documents, PluginDocument } from "./runtime/api/documents";
export { type EngineApi, type StopOptions, WorkflowEngine } from "./runtime/api/engine";
export type { EngineOptions } from "./runtime/api/options";
export { requestSchemas } from "./runtime/api/request-schemas";
export type { EventsOptions, WaitOptions } from "./runtime/api/runs/follow";
export type { PruneRequest, PruneResult } from "./runtime/api/runs/prune";
export type { PinnedWorkflow, Pins, Runs, StartOptions } from "./runtime/api/runs/runs";
export type { FoundRun, RunSearch } from "./runtime/api/runs/search";
export type { SignalRequest } from "./runtime/api/runs/signal";
export type { BackfillResult } from "./runtime/api/schedules/backfill";
export type { Schedules } from "./runtime/api/schedules/schedules";
export type { RotationResult, SecretSummary, Secrets } from "./runtime/api/secrets";
export type { EngineEvents } from "./runtime/commit/event-hub";
export type { Clock } from "./runtime/ports/clock";
export type { ConditionEvaluator, ConditionRequest, ConditionValue } from "./runtime/ports/condition-evaluator";
export { defineExecutor, type Effect, type Executor, type TaskContext } from "./runtime/ports/executor";
export type * from "./runtime/ports/queue";
export { retryAfterMs } from "./runtime/ports/retry-after";
export type { LookupContext } from "./runtime/ports/settings";
export type * from "./runtime/ports/store";
export type { PageQuery } from "./runtime/records/collections";
export { compileJsonSchema } from "./runtime/records/json-schema/json-schema";
export type { SchemaCheck } from "./runtime/records/json-schema/problems";
export { checkRequest, type WriteOptions } from "./runtime/records/request-checks";
export type { DocumentHandle } from "./runtime/records/runs/run-codec";
export { describeExecutor } from "./runtime/records/task-catalog";
export type { ResumeOptions, RunQuery, StartRunRequest } from "./runtime/services/runs/requests";
export type {
  BackfillRequest,
  CreateScheduleRequest,
  PreviewRequest,
  Schedule,
  ScheduleFields,
  ScheduleQuery,
  ScheduleSlot,
  SkipReason,
  UpdateScheduleRequest,
} from "./runtime/services/schedules/schedule";
export type { AgendaEntry } from "./scheduler/topics";
