import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";

const { DATABASE_URL: url, QUEUE_URL } = process.env;
if (!url) {
  console.error("Set DATABASE_URL, as in postgres://user:password@host:5432/database.");
  process.exit(2);
}

/** The two options that every process of the cluster shares. */
export const cluster = { store: new PostgresStore({ url }), queue: new BullMqQueue({ url: QUEUE_URL || url }) };
