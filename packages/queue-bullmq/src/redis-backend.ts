import { Queue, Worker } from "bullmq";
import { type Backend, TIMEOUT_MS } from "./backend";
import type { Settings } from "./options";

export function redisBackend({ url, namespace: prefix }: Settings): Backend {
  // ioredis must not hold calls back while it tries to reconnect: the engine has the store to go on with.
  const connection = { url, retryStrategy: () => null, connectTimeout: TIMEOUT_MS, keepAlive: TIMEOUT_MS };
  const newQueue = (name: string, skipMetasUpdate = false): Queue =>
    new Queue(name, { connection: { ...connection, commandTimeout: TIMEOUT_MS }, prefix, skipMetasUpdate });
  return {
    async prepare() {
      const probe = newQueue("probe", true).on("error", () => {});
      await probe.waitUntilReady().finally(() => probe.close().catch(() => {}));
    },
    newQueue,
    newWorker: (name, more) => new Worker(name, null, { ...more, connection, prefix }),
    nextJob: (worker, token) => worker.getNextJob(token),
  };
}
