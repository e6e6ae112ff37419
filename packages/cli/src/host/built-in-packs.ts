import { join } from "node:path";
import type { Executor, TaskContext } from "@fredica/core";
import { getOwn } from "@fredica/core/internal";
import { llmExecutors, SavedModels } from "@fredica/executors-llm";
import { BILIBILI_HOSTS, mediaExecutors } from "@fredica/executors-media";
import { videoSource, workflowExecutors } from "@fredica/workflows";
import type { FredicaConfig } from "../config";
import { isPipeline } from "../run/built-in";
import type { PackSetup } from "./pack-setup";
import { privateFilesOf } from "./private-files";
import { savedTranscriber } from "./saved-transcriber";
import { hostsTranscriber, modelsFrom } from "./services";

export { systemDefinitions } from "@fredica/workflows";

const OPEN_DATA_FOLDERS = ["output", "uploads"];

/** The media and LLM packs, and the built-in workflows' own task types. */
export function builtInExecutors(setup: PackSetup, config: FredicaConfig): Executor[] {
  const { workplace, dataFolder, engine } = setup;
  const { models = [], media, allowPaths = [], allowHosts = [] } = config;
  const { env } = process;
  const inData = OPEN_DATA_FOLDERS.map((name) => join(dataFolder, name));
  const allowed = new Set([workplace.folder, ...inData, ...workplace.paths, ...allowPaths]);
  const roots = [...allowed, ...privateFilesOf(setup).map((except) => ({ except }))];
  return [
    ...mediaExecutors({
      allowPublicHosts: isPipelineStep,
      ...media,
      transcriber: hostsTranscriber(config, env) ?? savedTranscriber(engine),
      roots,
      allowedHosts: [...BILIBILI_HOSTS, ...workplace.hosts, ...allowHosts],
    }),
    ...llmExecutors({ roots, models: [...modelsFrom(env), ...models], saved: new SavedModels({ engine }) }),
    ...workflowExecutors({ roots }),
  ];
}

/** The built-in steps fetch only the run's `source`. Any other node could put a secret in a link, or in cookies. */
export async function isPipelineStep({ nodeId, definitions }: TaskContext): Promise<boolean> {
  const { definition, sub_workflows } = await definitions();
  if (!isPipeline(definition)) return false;
  const [outer, inner] = nodeId.split(".");
  // Forks of the first version download in their locked backbone.
  if (inner === undefined) return true;
  const slot = definition.nodes.find(({ id }) => id === outer);
  return (
    slot?.type === "SUB_WORKFLOW" &&
    getOwn(slot.input_mapping, "source") === "%inputs.source%" &&
    slot.sub_def_id === videoSource.id &&
    sub_workflows.every(({ id, source_type }) => id !== videoSource.id || source_type === "system")
  );
}
