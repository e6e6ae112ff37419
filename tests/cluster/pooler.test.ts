import { randomUUID } from "node:crypto";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { newRun, range } from "../../packages/testing/src/conformance/samples";
import { write } from "../../packages/testing/src/conformance/writing";
import { boot, refused } from "../engine/support/harness";
import { pgbouncerForTests, postgresForTests } from "./support/for-tests";

const server = postgresForTests();
const pooler = pgbouncerForTests(server);
const sessionPooler = pgbouncerForTests(server, "session");

async function open(options, onChange = () => {}) {
  const db = await new PostgresStore(options).open(onChange);
  onTestFinished(() => db.close());
  return db;
}

const relay = {
  name: "Relay",
  nodes: range(6).map((n) => ({ id: `n${n}`, type: "TASK", task_type: n % 2 ? "PONG" : "PING" })),
  edges: range(5).map((n) => ({ source_node_id: `n${n}`, target_node_id: `n${n + 1}` })),
};

test.each([
  ["no queue", () => undefined],
  // With no poll, only the queue can bring a task to the other engine.
  ["the queue", () => new BullMqQueue({ url: pooler.url, pollMs: Infinity })],
])("two engines pass runs to and fro through a transaction pooler, with %s", async (_, newQueue) => {
  const schema = randomUUID();
  const [calls, errors] = [[], []];
  const start = async (type) => {
    const run = (_payload, { runId, nodeId }) => calls.push(`${runId} ${nodeId}`);
    const store = new PostgresStore({ url: pooler.url, schema });
    const host = await boot({ store, queue: newQueue(), only: [], executors: [{ type, run }] });
    host.engine.on("error", (error) => errors.push(error));
    return host;
  };
  const [ping, pong] = await Promise.all([start("PING"), start("PONG")]);
  const { id } = await ping.definitions.create(relay);
  const runs = await Promise.all(range(20).map(async () => ping.wait(await pong.runs.start({ workflow_def_id: id }))));
  expect(runs.map(({ status }) => status)).toEqual(range(20).map(() => "completed"));
  expect([calls.length, new Set(calls).size, errors]).toEqual([120, 120, []]);
});

test("engines inside and outside the pooler hear of each other's commits without waiting for the slow poll", async () => {
  const schema = randomUUID();
  const waiters = [];
  const urls = [pooler.url, server.url];
  const both = await Promise.all(urls.map((url, who) => open({ url, schema }, () => waiters[who]?.())));
  const startedAt = performance.now();
  for (const round of range(30)) {
    const who = round % 2;
    await new Promise((resolve) => {
      waiters[who] = () => both[who].readRun(`r${round}`).then((found) => found && resolve(), resolve);
      void write(both[1 - who], newRun(`r${round}`));
    });
  }
  // If either side waited for it, every other round would take 2 seconds.
  expect(performance.now() - startedAt).toBeLessThan(20_000);
});

test("nothing is left on the sessions that the pooler lends to others", async () => {
  const db = await open({ url: pooler.url, schema: randomUUID() });
  const queue = await new BullMqQueue({ url: pooler.url }).open();
  onTestFinished(() => queue.close());
  await Promise.all([
    queue.take("inbox"),
    queue.post("inbox", "A"),
    ...range(20).map((n) => write(db, newRun(`r${n}`))),
  ]);
  const host = new pg.Client(pooler.url);
  await host.connect();
  onTestFinished(() => host.end());
  const leftovers = `select name from pg_prepared_statements union all select name from pg_settings where source = 'session'
    and name <> all('{application_name,client_encoding,DateStyle,TimeZone,standard_conforming_strings}')
    union all select channel from pg_listening_channels() as channel where channel not like 'fredica_probe_%'`;
  for (const _ of range(12)) expect((await host.query(leftovers)).rows).toEqual([]);
});

test.each([
  ["a session pooler", () => ({ url: sessionPooler.url })],
  ["a transaction pooler, with listenUrl", () => ({ url: pooler.url, listenUrl: server.url })],
])("live messages are heard behind %s", async (_, place) => {
  const schema = randomUUID();
  const [sender, listener] = [await open({ url: pooler.url, schema }), await open({ ...place(), schema })];
  const heard = [];
  listener.onBroadcast((message) => heard.push(message));
  await expect.poll(() => sender.broadcast("hello") ?? heard[0], { timeout: 20_000 }).toBe("hello");
  expect(await write(listener, newRun("r"))).toEqual([true]);
});

test("a listenUrl that cannot listen is refused", async () => {
  const urls = [pooler.url, await server.newDatabase()];
  await Promise.all(
    urls.map((listenUrl) => refused(open({ url: pooler.url, listenUrl }), "invalid_options", "listenUrl")),
  );
});

test("statements are no longer prepared once a session has lost them", async () => {
  const pool = new pg.Pool({ connectionString: server.url, max: 1 });
  onTestFinished(() => pool.end());
  const db = await open({ pool, schema: randomUUID() });
  await db.listLeases();
  await pool.query("deallocate all");
  await expect(db.listLeases()).rejects.toThrow("does not exist");
  await db.listLeases();
  await pool.query("deallocate all");
  expect(await db.listLeases()).toEqual([]);
});
