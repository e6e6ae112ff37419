import type { TaskContext } from "@fredica/core";
import { isAboutSend, SEND } from "../audit/effects";
import type { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

const MANNERS = ["succeeds", "succeeds", "succeeds", "is refused", "hangs up"] as const;
const DURATIONS_MS = [0, 5, 40, 40, 600, 2200];

class SendFailed extends Error {}

/** Sends something with `task.once`, and goes on asking until it has a receipt or the engine says why not. */
export async function sendOnce(world: World, process: VirtualProcess, task: TaskContext): Promise<void> {
  const { dice, ledger, sends } = world;
  const { runId, nodeId, attempt } = task;
  const name = `${world.nameOf(runId)} ${nodeId} #${attempt}`;
  const lastOnRecord = (): string | undefined => ledger.eventsOf(runId, nodeId).findLast(isAboutSend)?.type;

  let receipt: string;
  try {
    receipt = await task.once(SEND, async ({ didNotHappen }) => {
      if (lastOnRecord() !== "node.effect_begun") world.violate("each effect is on record first", name);
      const manner = dice.among(MANNERS);
      const made = manner === "succeeds" ? `receipt ${sends.length}` : null;
      world.tell(`${process.name} sends for ${name}, and it ${manner}`);
      if (manner === "is refused") didNotHappen();
      else sends.push({ kind: "performed", runId, nodeId, attempt, receipt: made });
      await process.sleep(dice.upTo(dice.among(DURATIONS_MS)));
      if (made === null) throw new SendFailed();
      return made;
    });
  } catch (error) {
    if (!(error instanceof SendFailed)) throw error;
    return sendOnce(world, process, task);
  }
  sends.push({ kind: "received", runId, nodeId, attempt, receipt });
  const isOnlyReported = ledger.runs.get(runId)?.isDeleted || process.isStopping;
  if (!isOnlyReported && lastOnRecord() !== "node.effect_settled") {
    world.violate("a receipt is on record before the task has it", name);
  }
}
