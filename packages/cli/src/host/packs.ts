import { join } from "node:path";
import { didYouMean, type EngineOptions, type Executor, quote, type WorkflowEngine } from "@fredica/core";
import { llmExecutors, SavedModels } from "@fredica/executors-llm";
import { BILIBILI_HOSTS, mediaExecutors } from "@fredica/executors-media";
import { systemDefinitions, workflowExecutors } from "@fredica/workflows";
import type { FredicaConfig } from "../config";
import { Refusal } from "../refusal";
import { modelsFrom, transcriberFrom } from "./services";
import type { Workplace } from "./workplace";

export interface PackSetup {
  workplace: Workplace;
  dataFolder: string;
  /** The engine that these options will make, which keeps the saved models. */
  engine(): WorkflowEngine;
}

export type Packs = Omit<EngineOptions, "store"> & { executors: readonly Executor[] };

export async function configOf({ config }: Workplace): Promise<FredicaConfig> {
  return config === null ? {} : (await import("./config-file")).loadConfig(config);
}

/** The engine's options: the media and LLM packs, the built-in workflows, and what the config file adds. */
export async function loadPacks({ workplace, dataFolder, engine }: PackSetup): Promise<Packs> {
  const { models = [], media, allowPaths = [], allowHosts = [], executors = [], ...rest } = await configOf(workplace);
  const { env } = process;
  const roots = [...new Set([workplace.folder, dataFolder, ...workplace.paths, ...allowPaths])];
  const allowedHosts = [...BILIBILI_HOSTS, ...workplace.hosts, ...allowHosts];
  const builtIn = [
    ...mediaExecutors({ transcriber: transcriberFrom(env), ...media, roots, allowedHosts }),
    ...llmExecutors({ roots, models: [...modelsFrom(env), ...models], saved: new SavedModels({ engine }) }),
    ...workflowExecutors({ roots }),
  ];
  const { secrets = {} } = rest;
  return {
    ...rest,
    executors: [...executors, ...builtIn.filter(({ type }) => !executors.some((own) => own?.type === type))],
    systemDefinitions: [...systemDefinitions, ...(rest.systemDefinitions ?? [])],
    paths: { cwd: workplace.folder, data: dataFolder, output: join(dataFolder, "output"), ...rest.paths },
    // Only variables that were set for the purpose, so that a workflow file cannot read the whole environment.
    secrets: (name, context) =>
      env[`FREDICA_SECRET_${name.toUpperCase()}`] ??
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
