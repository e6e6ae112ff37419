import type { KitClient } from "../../provider/client";
import { loadRunnable } from "../../provider/definitions";

/** Whether a run's workflow, or one in its slots, has been edited since. One that was deleted has not. */
export async function hasNewerVersion(client: KitClient, runId: string): Promise<boolean> {
  const { definition, sub_workflows } = await client.runs.definitions(runId);
  const pinned = [definition, ...sub_workflows];
  const newest = await Promise.all(
    pinned.map(({ id }) =>
      loadRunnable(client, id).then(
        ({ runs }) => runs,
        () => null,
      ),
    ),
  );
  return newest[0] !== null && pinned.some(({ version }, place) => (newest[place]?.version ?? version) !== version);
}
