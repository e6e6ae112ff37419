import { WorkflowEngine } from "@fredica/core";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";

/** An engine with its store and queue on one PostgreSQL database. Any fault ends the process. */
export async function startEngine(url, options) {
  const engine = new WorkflowEngine({ store: new PostgresStore({ url }), queue: new BullMqQueue({ url }), ...options });
  engine.on("error", (error) => {
    console.error(error);
    process.exit(1);
  });
  await engine.start();
  return engine;
}
