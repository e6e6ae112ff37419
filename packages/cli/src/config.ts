import type { EngineOptions } from "@fredica/core";
import type { LlmModel } from "@fredica/executors-llm";
import type { MediaOptions } from "@fredica/executors-media";

export { defineExecutor, TaskError } from "@fredica/core";
export { z } from "zod";

type FromEngine = Pick<
  EngineOptions,
  | "executors"
  | "systemDefinitions"
  | "materials"
  | "paths"
  | "config"
  | "secrets"
  | "resources"
  | "concurrency"
  | "leaseMs"
  | "limits"
>;

/** What a `fredica.config.ts` exports. An executor replaces a built-in one of the same type. */
export interface FredicaConfig extends FromEngine {
  models?: readonly LlmModel[];
  media?: Omit<MediaOptions, "roots" | "allowedHosts">;
  /** More files and folders that tasks may use. Relative paths start at this file's folder. */
  allowPaths?: readonly string[];
  /** More hosts that they may download from. */
  allowHosts?: readonly string[];
}

export function defineConfig(config: FredicaConfig): FredicaConfig {
  return config;
}
