export * from "./model/index";
export type { Clock } from "./runtime/clock";
export type { PageQuery } from "./runtime/collections";
export type { Definitions, DeletedDefinition } from "./runtime/definitions/definitions";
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
} from "./runtime/definitions/requests";
export type { ExportedDefinition, WorkflowFile } from "./runtime/definitions/workflow-file";
export type { DocumentChange, DocumentHandle, Documents, PluginDocument } from "./runtime/documents";
export { type EngineApi, type StopOptions, WorkflowEngine } from "./runtime/engine";
export type { EngineEvents } from "./runtime/event-hub";
export { defineExecutor, type Effect, type Executor, type TaskContext } from "./runtime/executor";
export { checkExecutor } from "./runtime/executor-check";
export { compileJsonSchema, type SchemaCheck } from "./runtime/json-schema";
export type { EngineOptions, LookupContext } from "./runtime/options";
export type * from "./runtime/queue/queue";
export { fingerprint } from "./runtime/receipts";
export { requestSchemas } from "./runtime/request-schemas";
export { checkFields, checkId, checkRequest, type WriteOptions } from "./runtime/requests";
export { retryAfterMs } from "./runtime/retry-after";
export type { EventsOptions, WaitOptions } from "./runtime/runs/follow";
export type { PruneRequest, PruneResult } from "./runtime/runs/prune";
export type { ResumeOptions, RunQuery, StartRunRequest } from "./runtime/runs/requests";
export type { RunDefinitions } from "./runtime/runs/run-definitions";
export type { PinnedWorkflow, Pins, Runs, StartOptions } from "./runtime/runs/runs";
export type { SignalRequest } from "./runtime/runs/signal";
export type { ConditionEvaluator, ConditionRequest, ConditionValue } from "./runtime/sandbox/condition-evaluator";
export type { BackfillResult } from "./runtime/schedules/backfill";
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
} from "./runtime/schedules/schedule";
export type { Schedules } from "./runtime/schedules/schedules";
export type { RotationResult, SecretSummary, Secrets } from "./runtime/secrets/secrets";
export { urlPasswordProblem, whileClosing } from "./runtime/server-connections";
export type * from "./runtime/store";
export { describeExecutor } from "./runtime/task-catalog";
export { type ReceiptKeeping, writeOnce } from "./runtime/write-once";
export type { AgendaEntry } from "./scheduler/agenda";
