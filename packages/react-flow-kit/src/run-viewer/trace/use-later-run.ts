import { hasWorkLeft, type RunSummary } from "@fredica/core/model";
import { useClient } from "../../provider/fredica-provider";
import { useResource } from "../../provider/resources";

const MS_BETWEEN_CHECKS = 3000;

/** The run that has carried this one on, in any tab or program, if one has. */
export function useLaterRun(run: RunSummary): RunSummary | undefined {
  const { runs } = useClient();
  const { data } = useResource(["runs", run.id, "latest"], () => runs.latest?.(run.id) ?? run, {
    enabled: hasWorkLeft(run),
    refetchInterval: MS_BETWEEN_CHECKS,
  });
  return data?.id === run.id ? undefined : data;
}
