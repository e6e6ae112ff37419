import { randomInt } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startPgbouncer } from "../cluster/support/pgbouncer.js";
import { startPostgres } from "../cluster/support/postgres.js";
import { leftOnAgenda, workThrough } from "./ordeal.js";

const CUT = `select count(pg_terminate_backend(pid)) from pg_stat_activity
  where pid <> pg_backend_pid() and backend_type = 'client backend' and random() < 0.7`;

/**
 * Two workers share a new PostgreSQL and a queue on it, one directly and one through PgBouncer. The server crashes or
 * shuts down, and starts again, `restarts` times, and connections are cut in between. Neither worker may exit.
 */
export async function restartDatabase({ restarts, seed }) {
  const server = await startPostgres();
  let pooler;
  try {
    pooler = await startPgbouncer(server.url);
    return await workThrough({
      folder: mkdtempSync(join(tmpdir(), "fredica-restarts-")),
      seed,
      places: [server, pooler].map(({ url }) => ({ url, queueUrl: url })),
      excused: /The (store|queue) failed/,
      disturb: (workers) => keepRestarting(server, workers, restarts),
      check: async () => [(await server.psql(leftOnAgenda())) !== "0" && "The agenda is not empty"],
    });
  } finally {
    await pooler?.stop();
    await server.stop();
  }
}

async function keepRestarting(server, workers, restarts) {
  const amidWork = () => Promise.all(workers.map((worker) => worker.nextCall())).then(() => sleep(randomInt(100)));
  for (let done = 0; done < restarts; done++) {
    await amidWork();
    for (let cuts = 1 + randomInt(3); cuts > 0; cuts--) await server.psql(CUT);
    // Most restarts come amid work, and some while the workers are still finding their feet.
    if (randomInt(4) > 0) await amidWork();
    // Some outlast a lease.
    await server.restart(() => sleep(randomInt(4) === 0 ? 600 : 0), randomInt(3) === 0 ? "SIGINT" : "SIGQUIT");
  }
  await amidWork();
}
