import { join } from "node:path";
import type { EngineOptions, Executor } from "@fredica/core";
import { didYouMean, quote, secretLookupOf } from "@fredica/core/internal";
import type { FredicaConfig } from "../config";
import { Refusal } from "../refusal";
import type { PackSetup } from "./pack-setup";
import { secretVariableOf } from "./secret-variable";
import type { Workplace } from "./workplace";

export type Packs = Omit<EngineOptions, "store"> & { executors: readonly Executor[] };

export async function configOf({ config }: Workplace): Promise<FredicaConfig> {
  return config === null ? {} : (await import("./config-file")).loadConfig(config);
}

/** The engine's options: what the config file gives, and as much of the built-in packs and workflows as is needed. */
export async function loadPacks(setup: PackSetup): Promise<Packs> {
  const { workplace, dataFolder } = setup;
  const config = await configOf(workplace);
  const { models, media, allowPaths, allowHosts, executors = [], secrets, ...rest } = config;
  const builtIn = await builtInsFor(setup, config);
  return {
    ...rest,
    executors: [...executors, ...builtIn.executors],
    systemDefinitions: [...builtIn.systemDefinitions, ...(rest.systemDefinitions ?? [])],
    paths: { cwd: workplace.folder, data: dataFolder, output: join(dataFolder, "output"), ...rest.paths },
    // Only variables that were set for the purpose, so that a workflow file cannot read the whole environment.
    secrets: (name, context) =>
      (context.isAskedByTenant ? undefined : process.env[secretVariableOf(name)]) ??
      secretLookupOf(secrets)(name, context),
  };
}

async function builtInsFor(
  setup: PackSetup,
  config: FredicaConfig,
): Promise<{ executors: Executor[]; systemDefinitions: NonNullable<Packs["systemDefinitions"]> }> {
  const own = new Set<unknown>(config.executors?.map(({ type }) => type));
  const lacking =
    setup.taskTypes && !config.systemDefinitions && new Set(setup.taskTypes.filter((type) => !own.has(type)));
  if (lacking && lacking.size === 0) return { executors: [], systemDefinitions: [] };
  const { builtInExecutors, systemDefinitions } = await import("./built-in-packs");
  const all = builtInExecutors(setup, config).filter(({ type }) => !own.has(type));
  if (!lacking) return { executors: all, systemDefinitions };
  const needed = all.filter(({ type }) => lacking.has(type));
  // For a mistyped one, the engine looks for the likeliest among them all.
  return { executors: needed.length === lacking.size ? needed : all, systemDefinitions: [] };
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
