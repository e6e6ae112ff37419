import type { WorkflowEngine } from "@fredica/core";
import type { HostOptions } from "../host/host-options";
import { withEngine } from "../host/open-engine";
import { withScratchEngine } from "../host/scratch-engine";
import { currentWorkplace } from "../host/workplace";
import { taskTypesOf, type WorkflowTree } from "./slot-files";

/** Opens the database only if the files need it: for a saved sub-workflow, or for a named one's workers' task types. */
export async function withCheckingEngine<Result>(
  trees: readonly WorkflowTree[],
  options: HostOptions,
  work: (engine: WorkflowEngine) => Promise<Result>,
): Promise<Result> {
  const taskTypes = taskTypesOf(trees);
  const isNamed = options.database !== undefined || process.env.FREDICA_DATABASE_URL;
  if (isNamed || (!taskTypes && (await useSaved(trees)))) return withEngine(options, work);
  return withScratchEngine(currentWorkplace(options), work, taskTypes);
}

async function useSaved(trees: readonly WorkflowTree[]): Promise<boolean> {
  const { systemDefinitions } = await import("../host/built-in-packs");
  const usesSaved = ({ slots }: WorkflowTree): boolean =>
    [...slots].some(([id, child]) => (child ? usesSaved(child) : !systemDefinitions.some((each) => each.id === id)));
  return trees.some(usesSaved);
}
