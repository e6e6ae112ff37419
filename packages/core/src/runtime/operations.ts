export type { PageQuery } from "./collections";
export type {
  DiffRequest,
  ImportRequest,
  RestoreRequest,
  UpgradeForkOptions,
  VersionChoice,
} from "./definitions/requests";
export type { ExportedDefinition, WorkflowFile } from "./definitions/workflow-file";
export type { PruneRequest, PruneResult } from "./runs/prune";
export type { Schedules } from "./schedules/schedules";
export type { Secrets } from "./secrets/secrets";
