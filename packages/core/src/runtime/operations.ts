export type { PageQuery } from "./collections";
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
} from "./definitions/requests";
export type { ExportedDefinition, WorkflowFile } from "./definitions/workflow-file";
export type { PruneRequest, PruneResult } from "./runs/prune";
export type { BackfillResult } from "./schedules/backfill";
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
} from "./schedules/schedule";
export type { Schedules } from "./schedules/schedules";
export type { RotationResult, SecretSummary, Secrets } from "./secrets/secrets";
