import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";
import { expect, onTestFinished, test, vi } from "vitest";
import { flow, task, when } from "../engine/support/flows";
import { boot, record, scratchFolder } from "../engine/support/harness";
import { CLEAN_EXIT } from "../engine/support/host";
import { ownPostgresForTests, redisForTests } from "./support/for-tests";
import { startWorker } from "./support/workers";

const LEASE_MS = 2000;
const CALLERS = 12;
const PATIENCE = { timeout: 50_000, interval: 20 };
vi.setConfig({ testTimeout: 120_000 });

// Each task doubles its value.
const order = flow(
  [
    task("price", "PURE", { value: "%inputs.n%" }),
    when("any", "ctx.price > 0"),
    task("parts", "PURE", { value: "%item%" }, { for_each: "%inputs.parts%" }),
    task("bill", "BILL", { value: "%context.price%" }),
    task("total", "PURE", { value: "%context.bill%" }),
  ],
  "price>any any:true>parts parts>bill bill>total",
  { id: "order", output: { total: "%context.total%", parts: "%context.parts%" } },
);

const postgres = ownPostgresForTests();
const redis = redisForTests();

/** Three workers, and callers that keep starting runs and waiting for them until `finish`. */
async function busyCluster(queueUrl, leaseMs = LEASE_MS) {
  const ledger = join(scratchFolder(), "calls");
  writeFileSync(ledger, "");
  const store = { url: postgres.url, schema: randomUUID(), stallMs: leaseMs / 2 };
  const queue = { url: queueUrl, namespace: `q${randomUUID().slice(0, 8)}` };
  const newWorker = () => startWorker({ store, queue, leaseMs, ledger });
  const workers = await Promise.all([newWorker(), newWorker(), newWorker()]);
  const client = await boot({
    store: new PostgresStore(store),
    queue: new BullMqQueue(queue),
    concurrency: 0,
    only: [],
  });
  client.engine.on("error", ({ code }) => expect.soft(code).toMatch(/^(store|queue)_unavailable$/));
  await client.definitions.create(order);

  const persistently = (call) =>
    call().catch((error) =>
      error.code === "store_unavailable" ? sleep(50).then(() => persistently(call)) : Promise.reject(error),
    );
  const ended = [];
  let started = 0;
  let isFinishing = false;
  async function keepCalling() {
    while (!isFinishing) {
      const n = ++started;
      const request = { workflow_def_id: "order", inputs: { n, parts: [n, 1, 2] }, request_id: `order ${n}` };
      ended.push(await client.runs.wait((await persistently(() => client.runs.start(request))).id));
    }
  }
  const callers = Promise.all(Array.from({ length: CALLERS }, keepCalling));
  onTestFinished(() => void callers.catch(() => {}));
  const calls = () =>
    readFileSync(ledger, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));

  return {
    workers,
    newWorker,
    wait: ({ runId }) => client.runs.wait(runId),
    /** Resolves once each of these workers has made new calls, and a round of runs has ended. */
    async keepsWorking(these = workers) {
      const [callsBefore, endedBefore] = [calls().length, ended.length];
      const idle = () =>
        these.filter(
          ({ pid }) =>
            !calls()
              .slice(callsBefore)
              .some((call) => call.pid === pid),
        );
      await expect.poll(() => idle().length === 0 && ended.length >= endedBefore + CALLERS, PATIENCE).toBe(true);
    },
    async finish(alive = workers) {
      isFinishing = true;
      await callers;
      for (const worker of alive) expect(await worker.stop()).toEqual(CLEAN_EXIT);
      const billed = calls().flatMap(({ type, runId }) => (type === "BILL" ? [runId] : []));
      expect(billed.length, 'a "once" task was called twice').toBe(new Set(billed).size);
      for (const run of ended) {
        const { n } = run.inputs;
        if (run.status === "completed") {
          expect(run.output).toEqual({ total: 8 * n, parts: [2 * n, 2, 4] });
          expect(billed).toContain(run.id);
        } else {
          expect(run).toMatchObject({ status: "failed", error: { code: "task_interrupted", node_id: "bill" } });
        }
      }
      const stored = `select (select count(*) from "${store.schema}".fredica_runs), count(*) from "${store.schema}".fredica_agenda`;
      expect(await postgres.psql(stored), "a request made two runs, or work was left").toBe(`${started}|0`);
      return ended;
    },
  };
}

/** What a worker was holding when it was lost: the "once" task has failed, and the other has been done by another. */
async function expectTakenOver(cluster, { PURE, BILL }) {
  expect(record(await cluster.wait(BILL), "bill")).toMatchObject({ attempts: 1, error: { code: "task_interrupted" } });
  expect(record(await cluster.wait(PURE), PURE.nodeId)).toMatchObject({
    status: "completed",
    result: expect.any(Number),
  });
}

test("workers are killed one after another, and new ones join", async () => {
  const cluster = await busyCluster(postgres.url);
  const alive = [...cluster.workers];
  for (const victim of cluster.workers.slice(0, 2)) {
    await cluster.keepsWorking(alive);
    const held = await victim.hold();
    victim.signal("SIGKILL");
    alive.splice(alive.indexOf(victim), 1, await cluster.newWorker());
    await expectTakenOver(cluster, held);
  }
  await cluster.keepsWorking(alive);
  await cluster.finish(alive);
});

test("a worker freezes inside a transaction, and wakes after its lease", async () => {
  const cluster = await busyCluster(redis.url);
  const [frozen, ...others] = cluster.workers;
  const held = await frozen.hold();
  frozen.tell("freeze");
  await expectTakenOver(cluster, held);
  await cluster.keepsWorking(others);
  frozen.tell("release");
  frozen.signal("SIGCONT");
  await cluster.keepsWorking();
  await expectTakenOver(cluster, held);
  await cluster.finish();
});

test("PostgreSQL crashes and restarts: once quickly, and once after longer than a lease", async () => {
  const cluster = await busyCluster(postgres.url);
  for (const downMs of [0, 1.25 * LEASE_MS]) {
    await cluster.keepsWorking();
    await postgres.restart(() => sleep(downMs));
  }
  await cluster.keepsWorking();
  await cluster.finish();
});

test("Redis is flushed again and again, and then runs go on while it is down", async () => {
  const cluster = await busyCluster(redis.url);
  for (const _ of [1, 2, 3]) {
    await cluster.keepsWorking();
    await redis.command("FLUSHALL");
    await redis.command("SCRIPT", "FLUSH");
  }
  await redis.restart(() => cluster.keepsWorking([]));
  await expect.poll(() => redis.command("INFO", "clients"), PATIENCE).toMatch(/blocked_clients:[1-9]/);
  await cluster.keepsWorking();
  await cluster.finish();
});

test("a rolling restart of every worker interrupts nothing", async () => {
  const cluster = await busyCluster(redis.url, 60_000);
  const fresh = [];
  for (const worker of cluster.workers) {
    await cluster.keepsWorking([worker]);
    expect(await worker.stop()).toEqual(CLEAN_EXIT);
    fresh.push(await cluster.newWorker());
  }
  await cluster.keepsWorking(fresh);
  expect((await cluster.finish(fresh)).filter(({ status }) => status !== "completed")).toEqual([]);
});
