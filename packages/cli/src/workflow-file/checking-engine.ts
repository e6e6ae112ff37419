import type { WorkflowEngine } from "@fredica/core";
import { systemDefinitions } from "@fredica/workflows";
import type { HostOptions } from "../host/host-options";
import { withEngine } from "../host/open-engine";
import { withScratchEngine } from "../host/scratch-engine";
import { currentWorkplace } from "../host/workplace";
import type { WorkflowTree } from "./slot-files";

/** Opens the database only if the files need it: for a saved sub-workflow, or for a named one's workers' task types. */
export function withCheckingEngine<Result>(
  trees: readonly WorkflowTree[],
  options: HostOptions,
  work: (engine: WorkflowEngine) => Promise<Result>,
): Promise<Result> {
  const needsDatabase = options.database !== undefined || process.env.FREDICA_DATABASE_URL || trees.some(usesSaved);
  return needsDatabase ? withEngine(options, work) : withScratchEngine(currentWorkplace(options), work);
}

function usesSaved({ slots }: WorkflowTree): boolean {
  return [...slots].some(([id, child]) =>
    child ? usesSaved(child) : !systemDefinitions.some((each) => each.id === id),
  );
}
