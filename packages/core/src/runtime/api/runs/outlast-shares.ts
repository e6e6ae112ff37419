import type { RunSummary } from "../../../model/run";
import { HOLD_AFTER_CANCEL_MS } from "../../../scheduler/resource-lines";
import { engineStopped } from "../../ports/guarded-store";
import type { Parts } from "../start";

/** Waits until an ended run's cancelled tasks hold no resource. Deleting it sooner would free what they may be using. */
export async function outlastShares(
  { clock, loader, hub }: Pick<Parts, "clock" | "loader" | "hub">,
  { id, completed_at }: RunSummary,
): Promise<void> {
  if (clock.now() >= (completed_at as number) * 1000 + HOLD_AFTER_CANCEL_MS) return;
  const heldForMs = ((await loader.load(id))?.agenda.lines?.heldUntilMs ?? 0) - clock.now();
  if (heldForMs <= 0) return;
  await new Promise<void>((resolve, reject) => {
    const cancel = clock.after(Math.min(heldForMs, HOLD_AFTER_CANCEL_MS), () => {
      unwatch();
      resolve();
    });
    const onStop = (): void => {
      cancel();
      reject(engineStopped());
    };
    const unwatch = hub.watch(id, { onChange: () => {}, onStop });
  });
}
