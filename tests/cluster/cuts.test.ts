// An error that nothing hears would end a host's process. Here, it fails the run of the tests.
import { randomUUID } from "node:crypto";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";
import pg from "pg";
import { expect, test } from "vitest";
import { newRun } from "../../packages/testing/src/conformance/samples";
import { write } from "../../packages/testing/src/conformance/writing";
import { postgresForTests, redisForTests } from "./support/for-tests";
import { countSockets, POSTGRES_FAREWELL, startRelay } from "./support/relay";

const postgres = postgresForTests();
const redis = redisForTests();

/** As the engine does. One connection is cut, so a few tries must be enough. */
const retried = (call, tries = 4) =>
  call().catch((error) => (tries > 1 ? retried(call, tries - 1) : Promise.reject(error)));

async function useStore(options) {
  const db = await retried(() => new PostgresStore(options).open(() => {}));
  const id = randomUUID();
  await retried(() => write(db, newRun(id)));
  expect((await retried(() => db.readRun(id))).run.id).toBe(id);
  await db.close();
}

async function useHostPool(url) {
  const pool = new pg.Pool({ connectionString: url, pipeline: true });
  await useStore({ pool });
  await pool.end();
}

async function useQueue(url) {
  const queue = await retried(() => new BullMqQueue({ url }).open());
  const inbox = randomUUID();
  let isTaken = false;
  const taking = retried(() => queue.take(inbox)).finally(() => (isTaken = true));
  // A job may be lost with the connection that took it, and then holds back those of its type for a while.
  for (let type = 0; !isTaken; type++) {
    await Promise.race([taking, new Promise((resolve) => setTimeout(resolve, 30))]);
    await retried(() => queue.post(inbox, `T${type}`));
  }
  expect(await taking).toMatch(/^T\d+$/);
  await queue.close();
}

const anyAnswer = { farewell: POSTGRES_FAREWELL };
// Connections work side by side, so a count of all answers may step over the moment at which one of them opens.
const greeting = { ...anyAnswer, holding: "server_version\0" };

test.each([
  ["the store", "any answer", postgres, (url) => useStore({ url }), anyAnswer],
  ["the store on a host's pool", "any answer", postgres, useHostPool, anyAnswer],
  ["the queue on PostgreSQL", "any answer", postgres, useQueue, anyAnswer],
  ["the queue on PostgreSQL", "any greeting", postgres, useQueue, greeting],
  ["the queue on Redis", "any answer", redis, useQueue, {}],
])("%s outlives a cut after %s, from opening to closing", { timeout: 180_000 }, async (_, __, server, use, cut) => {
  const relay = await startRelay(server.url);
  const before = countSockets();
  await use(relay.url);
  let answers = 0;
  do {
    relay.cutAfter(++answers, cut);
    await use(relay.url);
  } while (relay.hasCut());
  expect(answers).toBeGreaterThan(3);
  await expect.poll(countSockets, { timeout: 15_000 }).toBeLessThanOrEqual(before);
});
