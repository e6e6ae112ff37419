import { hasEnded, type RunSummary } from "@fredica/core/model";
import { isGone, useResource } from "@fredica/react-flow-kit/ui";
import { client } from "../client";

/** How a slot's run stands. Null if it has been deleted, and undefined until that is known. */
export function useOutcome(runId: string | null | undefined): RunSummary | null | undefined {
  const load = (): Promise<RunSummary | null> =>
    client.runs.summary(runId as string).catch((error: unknown) => (isGone(error) ? null : Promise.reject(error)));
  return useResource(["runs", runId, "outcome"], load, {
    enabled: !!runId,
    refetchInterval: ({ state }) => !!state.data && !hasEnded(state.data.status) && 2000,
  }).data;
}
