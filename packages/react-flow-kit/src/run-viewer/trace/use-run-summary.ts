import { hasEnded, type RunSummary } from "@fredica/core/model";
import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { useResource } from "../../provider/resources";

const MS_BETWEEN_LOADS = 150;
const MS_BETWEEN_CHECKS = 10_000;

/** A run's summary, loaded again after the events up to `seq`, one request at a time. */
export function useRunSummary(runId: string, seq: number): UseQueryResult<RunSummary> {
  const client = useClient();
  const summary = useResource(["runs", runId, "summary"], () => client.runs.summary(runId), {
    // The stream reconnects in silence, so this is what shows that the server has gone.
    refetchInterval: ({ state }) => state.data !== undefined && !hasEnded(state.data.status) && MS_BETWEEN_CHECKS,
  });
  const [loadedAfter, setLoadedAfter] = useState({ seq: 0, isResting: false });
  const { data, isFetching, refetch } = summary;
  const isOutdated = data !== undefined && !hasEnded(data.status) && loadedAfter.seq < seq;
  useEffect(() => {
    if (!isOutdated || isFetching || loadedAfter.isResting) return;
    setLoadedAfter({ seq, isResting: true });
    void refetch().then(() => setTimeout(() => setLoadedAfter({ seq, isResting: false }), MS_BETWEEN_LOADS));
  }, [isOutdated, isFetching, loadedAfter, seq, refetch]);
  return summary;
}
