import { randomInt, randomUUID } from "node:crypto";
import { patiently } from "./patience.js";

/** Gives each approval of a run two answers at once, notes those that are acknowledged, and gives the ended run. */
export async function answerUntilEnd(runs, run_id, note, signal) {
  const answer = async (node_id) => {
    const request = { run_id, node_id, value: { value: randomInt(2 ** 40) } };
    try {
      const request_id = randomUUID();
      await patiently(() => runs.signal({ ...request, request_id }));
      note({ answered: request });
    } catch (error) {
      if (error.code !== "signal_conflict") throw error;
    }
  };
  return patiently(async () => {
    for await (const { type, asks, node_id } of runs.events(run_id, { signal })) {
      if (type === "node.waiting" && asks) await Promise.all([answer(node_id), answer(node_id)]);
    }
    return runs.get(run_id);
  });
}
