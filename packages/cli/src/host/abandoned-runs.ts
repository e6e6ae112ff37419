import { colors, tell } from "../terminal/streams";
import type { Host } from "./open-engine";
import { stateOf } from "./run-owners";

/** Cancels the runs that killed commands were working on, so that they can be resumed. One that only waits is kept. */
export async function settleAbandonedRuns(host: Host): Promise<void> {
  for (const { id } of await host.owners.withWork()) await settleIfAbandoned(host, id);
}

export async function settleIfAbandoned({ engine, owners }: Host, id: string): Promise<void> {
  const owner = await owners.find(id);
  if (!owner || stateOf(owner) !== "killed") return;
  const { status } = await engine.runs.summary(id);
  if (status === "running" || status === "pending") {
    await engine.runs.cancel(id);
    tell(colors.dim(`An earlier command was killed, so its run ${id} is now marked as cancelled.`));
  }
  await owners.release(owner.key);
}
