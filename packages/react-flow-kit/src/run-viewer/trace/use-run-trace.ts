import { RunTrace } from "@fredica/core/model";
import { useCallback, useMemo, useState } from "react";
import { followEvents } from "../../provider/follow-sparingly";
import { useClient } from "../../provider/fredica-provider";
import { useFollowing } from "../../provider/use-following";

export interface FollowedTrace {
  /** It is changed in place. The object around it is new at each draw. */
  trace: RunTrace;
  error: unknown;
  reconnect(): void;
}

export function useRunTrace(runId: string): FollowedTrace {
  const client = useClient();
  const [trace] = useState(() => new RunTrace());
  const follow = useCallback(
    async function* (signal: AbortSignal) {
      for await (const event of followEvents(client, runId, trace.seq, signal)) {
        if (signal.aborted) return;
        trace.apply(event);
        yield trace;
      }
    },
    [client, runId, trace],
  );
  const following = useFollowing(follow);
  return useMemo(() => ({ ...following, trace }), [following, trace]);
}
