import { hasEnded, type RunSummary } from "@fredica/core/model";
import { isGone, useResource } from "@fredica/react-flow-kit/ui";
import { client } from "../client";

/** How a slot's run stands, or the run that carried it on. Null if it has been deleted, and undefined until that is known. */
export function useOutcome(runId: string | null | undefined): RunSummary | null | undefined {
  const load = (): Promise<RunSummary | null> =>
    client.runs.latest(runId as string).catch((error: unknown) => (isGone(error) ? null : Promise.reject(error)));
  return useResource(["runs", runId, "outcome"], load, {
    enabled: !!runId,
    refetchInterval: ({ state }) =>
      !!state.data && state.data.status !== "completed" && (hasEnded(state.data.status) ? 15_000 : 2000),
  }).data;
}
