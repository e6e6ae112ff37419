export type { PruneRequest, PruneResult } from "./runs/prune";
export type { Schedules } from "./schedules/schedules";
export type { Secrets } from "./secrets/secrets";
