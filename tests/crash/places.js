import { BullMqQueue, PostgresStore, SqliteStore } from "./packages.js";

/** An engine's options for `{ path }` or `{ url, queueUrl }`, which can be sent to another process. */
export function optionsAt({ path, url, queueUrl }) {
  if (path) return { store: new SqliteStore({ path }) };
  return {
    store: new PostgresStore({ url, maxConnections: 4 }),
    queue: queueUrl && new BullMqQueue({ url: queueUrl }),
  };
}
