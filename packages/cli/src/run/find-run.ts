import type { RunSummary } from "@fredica/core";
import { settleIfAbandoned } from "../host/abandoned-runs";
import type { Host } from "../host/open-engine";
import { Refusal } from "../refusal";

/** The run with this id, or the newest for "last". One whose command was killed is settled first. */
export async function findRun(host: Host, reference: string): Promise<RunSummary> {
  const { runs } = host.engine;
  const id = reference === "last" ? (await runs.list({ limit: 1 })).items[0]?.id : reference;
  if (id === undefined) throw new Refusal("run_not_found", "There is no run yet.");
  const { id: found } = await runs.summary(id);
  await settleIfAbandoned(host, found);
  return runs.summary(found);
}
