import { WorkflowEngine } from "@fredica/core";
import { dataFolderOf } from "./data-folder";
import type { PackSetup } from "./pack-setup";
import { loadPacks } from "./packs";
import type { Workplace } from "./workplace";

/** An engine with the command's task types, whose state is in memory. It leaves no trace, not even a data folder. */
export async function withScratchEngine<Result>(
  workplace: Workplace,
  work: (engine: WorkflowEngine) => Promise<Result>,
  taskTypes?: PackSetup["taskTypes"],
): Promise<Result> {
  const { MemoryStore } = await import("@fredica/store-memory");
  const dataFolder = dataFolderOf(process.env);
  const packs = await loadPacks({ workplace, dataFolder, engine: () => engine, taskTypes });
  const engine: WorkflowEngine = new WorkflowEngine({ ...packs, store: new MemoryStore(), concurrency: undefined });
  try {
    await engine.start();
    return await work(engine);
  } finally {
    await engine.stop();
  }
}
