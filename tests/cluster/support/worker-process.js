// A worker on the built packages, as a host would run one. Each call of a task is noted in a file that all workers share.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { WorkflowEngine } from "@fredica/core";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";

const { store, queue, leaseMs, ledger } = JSON.parse(process.argv[2]);
/** The task types whose next call is to be held until "release". */
const toHold = new Set();
const held = [];
let freezesInTransaction = false;

const executor = (type, effects) => ({
  type,
  effects,
  async run({ value }, { runId, nodeId }) {
    appendFileSync(ledger, `${JSON.stringify({ type, runId, nodeId, pid: process.pid })}\n`);
    if (!toHold.delete(type)) return sleep(10, value * 2);
    await new Promise((release) => {
      held.push(release);
      process.send({ holding: { type, runId, nodeId } });
    });
    return "stale";
  },
});

async function openFreezable(onChange) {
  const connection = await new PostgresStore(store).open(onChange);
  const transact = connection.transact.bind(connection);
  connection.transact = (known, decide) =>
    transact(known, (news) => {
      if (freezesInTransaction && known.length > 0) {
        freezesInTransaction = false;
        process.kill(process.pid, "SIGSTOP");
      }
      return decide(news);
    });
  return connection;
}

const engine = new WorkflowEngine({
  store: { open: openFreezable },
  queue: new BullMqQueue(queue),
  executors: [executor("PURE", "none"), executor("BILL", "once")],
  concurrency: 4,
  leaseMs,
  limits: { interruptions: 100 },
});
engine.on("error", ({ code, stack }) => /^(store|queue)_unavailable$/.test(code) || console.error(stack));

const orders = {
  hold: () => toHold.add("PURE").add("BILL"),
  freeze: () => (freezesInTransaction = true),
  release: () => held.splice(0).map((release) => release()),
  // With the channel closed, only something that the engine has left behind could keep the process alive.
  stop: () => engine.stop({ graceMs: 5000 }).then(() => process.disconnect()),
};
process.on("message", (order) => orders[order]());
process.on("disconnect", () => engine.stop({ graceMs: 0 }));
await engine.start();
process.send({ ready: true });
