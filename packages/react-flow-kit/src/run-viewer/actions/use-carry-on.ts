import { FredicaError } from "@fredica/core/model";
import { useRefresh } from "../../provider/resources";
import { useRun } from "../run-context";

/** Gives a function that opens the run that a resume or a re-run starts, or the one that someone else started first. */
export function useCarryOn(): (starting: Promise<{ id: string }>) => Promise<void> {
  const { run, openRun, onCarriedOn } = useRun();
  const refresh = useRefresh();
  return async (starting) => {
    const { id } = await starting.catch((error: unknown) => {
      if (!(error instanceof FredicaError && error.code === "already_resumed")) throw error;
      return { id: error.details.run_id as string };
    });
    await refresh("runs", run.id, "latest");
    onCarriedOn?.(id);
    openRun(id);
  };
}
