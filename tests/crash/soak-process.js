// Does the parts of a soak that it is sent, one at a time.
import { playHistories } from "./histories.js";
import { killWorkers } from "./kills.js";
import { restartDatabase } from "./restarts.js";

const KINDS = { histories: playHistories, kills: killWorkers, restarts: restartDatabase };

process.on("message", async ({ kind, count, seed }) => {
  const failed = (error) => ({ violations: [error.cause ? `${error.stack}\n${error.cause.stack}` : error.stack] });
  process.send(await KINDS[kind]({ [kind]: count, seed }).catch(failed));
});
process.on("disconnect", () => process.exit());
