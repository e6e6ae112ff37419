import { join } from "node:path";
import { didYouMean, type EngineOptions, type Executor, quote, type WorkflowEngine } from "@fredica/core";
import type { FredicaConfig } from "../config";
import { Refusal } from "../refusal";
import { secretVariableOf } from "./secret-variable";
import type { Workplace } from "./workplace";

export interface PackSetup {
  workplace: Workplace;
  dataFolder: string;
  /** The database and the key in use, where they are files. */
  stateFiles?: readonly string[];
  /** The engine that these options will make, which keeps the saved models. */
  engine(): WorkflowEngine;
  /** All that the engine will be asked for, if that is known. */
  taskTypes?: readonly unknown[];
}

export type Packs = Omit<EngineOptions, "store"> & { executors: readonly Executor[] };

export async function configOf({ config }: Workplace): Promise<FredicaConfig> {
  return config === null ? {} : (await import("./config-file")).loadConfig(config);
}

/** The engine's options: what the config file gives, and the built-in packs and workflows unless it has all that is needed. */
export async function loadPacks(setup: PackSetup): Promise<Packs> {
  const { workplace, dataFolder, taskTypes } = setup;
  const config = await configOf(workplace);
  const { models, media, allowPaths, allowHosts, executors = [], ...rest } = config;
  const isOwn = (type: unknown): boolean => executors.some((own) => own?.type === type);
  const packs = taskTypes?.every(isOwn) && !rest.systemDefinitions ? undefined : await import("./built-in-packs");
  const { secrets = {} } = rest;
  return {
    ...rest,
    executors: [...executors, ...(packs?.builtInExecutors(setup, config).filter(({ type }) => !isOwn(type)) ?? [])],
    systemDefinitions: [...(packs?.systemDefinitions ?? []), ...(rest.systemDefinitions ?? [])],
    paths: { cwd: workplace.folder, data: dataFolder, output: join(dataFolder, "output"), ...rest.paths },
    // Only variables that were set for the purpose, so that a workflow file cannot read the whole environment.
    secrets: (name, context) =>
      process.env[secretVariableOf(name)] ??
      (typeof secrets === "function"
        ? secrets(name, context)
        : Object.hasOwn(secrets, name)
          ? secrets[name]
          : undefined),
  };
}

export function onlyTheseTypes(executors: readonly Executor[], types: readonly string[]): Executor[] {
  return [...new Set(types)].map((wanted) => {
    const executor = executors.find(({ type }) => type === wanted);
    if (executor) return executor;
    const known = executors.map(({ type }) => type);
    throw new Refusal(
      "invalid_arguments",
      `--only: no executor has the type ${quote(wanted)}.${didYouMean(wanted, known)}`,
    );
  });
}
