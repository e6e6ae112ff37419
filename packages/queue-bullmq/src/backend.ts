import { Socket } from "node:net";
import {
  assertSchemaCompatibility,
  createPostgresBackend,
  LATEST_SCHEMA_VERSION,
  Queue,
  runMigrations,
  Worker,
  type WorkerOptions,
} from "bullmq";
import pg from "pg";
import type { Settings } from "./options";

const TIMEOUT_MS = 10_000;

/** BullMQ on one kind of server. */
export interface Backend {
  /** Shows that the server can be used, and migrates it if need be. */
  prepare(): Promise<void>;
  newQueue(name: string): Queue;
  newWorker(name: string, options: Omit<WorkerOptions, "connection">): Worker;
  /** Breaks the connections that closing has left waiting for a silent server. */
  cutOff?(): void;
}

/** BullMQ borrows a client with no listener for its errors, so a connection that broke then would end the process. */
class QuietClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    this.on("error", () => {});
  }
}

export function postgresBackend({ url, namespace: schema }: Settings): Backend {
  // BullMQ finds its schema through `options`, which the URL's own would replace.
  const [address, query] = url.split(/\?(.*)/s);
  const parameters = new URLSearchParams(query);
  const options = parameters.get("options") ?? "";
  parameters.delete("options");
  const sockets = new Set<Socket>();
  const config = {
    connectionString: `${address}?${parameters}`,
    // A job that a crash of the server undoes is only a lost job, so none waits for the disk.
    options: `${options} -c synchronous_commit=off`,
    connectionTimeoutMillis: TIMEOUT_MS,
    fallback_application_name: "fredica-queue",
    stream(): Socket {
      const socket = new Socket().on("close", () => sockets.delete(socket));
      sockets.add(socket);
      return socket;
    },
  };
  const connection = { ...config, schema, max: 1, query_timeout: TIMEOUT_MS, Client: QuietClient };
  return {
    async prepare() {
      const client = new QuietClient(config);
      try {
        await client.connect();
        // A schema that is up to date is only read, so the engine's role needs no right to make tables.
        const version = await assertSchemaCompatibility(client, schema).catch(() => 0);
        if (version < LATEST_SCHEMA_VERSION) await runMigrations(client, schema);
      } finally {
        await client.end();
      }
    },
    newQueue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Queue,
    newWorker: (name, more) =>
      new Worker(name, null, { ...more, connection }, createPostgresBackend) as unknown as Worker,
    cutOff() {
      for (const socket of sockets) socket.destroy();
    },
  };
}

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
  };
}
