import type { Runtime } from "../runtime";

export type PruneRequest = object;
export interface PruneResult {
  deleted: number;
}

export async function pruneRuns(
  _runtime: Runtime,
  _tenantId: string | null,
  _request: PruneRequest,
): Promise<PruneResult> {
  throw new Error("runs.prune is not available.");
}
