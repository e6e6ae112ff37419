import { Socket } from "node:net";
import {
  assertSchemaCompatibility,
  createPostgresBackend,
  LATEST_SCHEMA_VERSION,
  Queue,
  runMigrations,
  Worker,
} from "bullmq";
import { type Backend, TIMEOUT_MS } from "./backend";
import { JobListener } from "./job-listener";
import type { Settings } from "./options";
import { clientInSchema, QuietClient } from "./postgres-clients";

/** How often an idle worker asks for a job when it cannot listen, and when it can. */
const POOLED_WAIT_MS = 100;
const DIRECT_WAIT_MS = 5000;

/** Without the options that say it is a worker's, BullMQ opens no connection to listen on. */
const withoutListener: typeof createPostgresBackend = (name, options) => createPostgresBackend(name, options);

export function postgresBackend({ url, namespace: schema }: Settings): Backend {
  const sockets = new Set<Socket>();
  const config = {
    connectionString: url,
    connectionTimeoutMillis: TIMEOUT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: TIMEOUT_MS,
    fallback_application_name: "fredica-queue",
    stream(): Socket {
      const socket = new Socket().on("close", () => sockets.delete(socket));
      sockets.add(socket);
      return socket;
    },
  };
  const prompt = { ...config, query_timeout: TIMEOUT_MS };
  const connection = { ...prompt, schema, max: 1, Client: clientInSchema(schema) };
  let listener = new JobListener(undefined, POOLED_WAIT_MS);
  return {
    async prepare() {
      const client = new QuietClient(config);
      try {
        await client.connect();
        // A pooler tells each client a process id of its own making.
        const { rows } = await client.query("select pg_backend_pid() as pid");
        const isDirect = Number(rows[0].pid) === (client as { processID?: number }).processID;
        if (isDirect) listener = new JobListener(() => new QuietClient(prompt), DIRECT_WAIT_MS);
        // A schema that is up to date is only read, so the engine's role needs no right to make tables.
        const version = await assertSchemaCompatibility(client, schema).catch(() => 0);
        if (version < LATEST_SCHEMA_VERSION) await runMigrations(client, schema);
      } finally {
        await client.end();
      }
    },
    newQueue: (name) => new Queue(name, { connection }, withoutListener) as unknown as Queue,
    newWorker: (name, more) => new Worker(name, null, { ...more, connection }, withoutListener) as unknown as Worker,
    nextJob: (worker, token) => listener.lookOrWait(worker.name, () => worker.getNextJob(token, { block: false })),
    cutOff() {
      listener.stop();
      for (const socket of sockets) socket.destroy();
    },
  };
}
