import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { BullMqQueue } from "@fredica/queue-bullmq";
import { PostgresStore } from "@fredica/store-postgres";
import { describe, expect, test } from "vitest";
import { faulty } from "../engine/support/faulty-store";
import { echo, fail, flow, hold, task } from "../engine/support/flows";
import { boot, collect, refused } from "../engine/support/harness";
import { postgresForTests, redisForTests } from "./support/for-tests";
import { freePort } from "./support/server-process.js";

const PATIENCE = { timeout: 30_000 };
const range = (length) => Array.from({ length }, (_, index) => index);
const postgres = postgresForTests();
const redis = redisForTests();

/** Gives a `boot` for engines on one new store and queue. Unless `pollMs` is given, only jobs bring them tasks. */
function newCluster({ url = redis.url, pollMs = Infinity, alter = (queue) => queue } = {}) {
  const place = { url: postgres.url, schema: randomUUID() };
  const queue = new BullMqQueue({ url, namespace: `q${randomUUID().slice(0, 8)}`, pollMs });
  const loads = [];
  async function join(options = {}) {
    const store = faulty(new PostgresStore(place));
    store.intercept = (name, proceed, [id, events]) => {
      if (name === "readRun" && events.after === 0 && options.concurrency !== 0) loads.push(id);
      return proceed();
    };
    return boot({ store, queue: { pollMs, open: async () => alter(await queue.open()) }, ...options });
  }
  return { join, loads, client: (options?) => join({ concurrency: 0, only: [], ...options }) };
}

const altering = (changes) => (queue) => ({
  post: (...args) => queue.post(...args),
  take: (inbox) => queue.take(inbox),
  close: () => queue.close(),
  ...changes(queue),
});

describe.each([
  ["PostgreSQL", postgres],
  ["Redis", redis],
])("with the queue on %s", (_, server) => {
  test("a run goes to one worker, which carries on with it, while the others load nothing", async () => {
    const { join, client, loads } = newCluster({ url: server.url });
    const workers = [await join(), await join(), await join()];
    const { run } = await client();
    for (const _ of range(10)) await run(flow([echo("a"), echo("b"), echo("c")], "a>b b>c"));
    for (const { count } of workers) expect(count("c")).toBe(count("a"));
    // A worker's own first look may meet the first job.
    expect(loads.length).toBeLessThanOrEqual(12);
  });

  test("work is passed on until every worker is full, and the rest waits for room", async () => {
    const { join, client } = newCluster({ url: server.url });
    const workers = await Promise.all(range(3).map(() => join({ concurrency: 2 })));
    const { start, wait } = await client();
    const started = [await start(flow([hold("each", {}, { for_each: range(4) })]))];
    for (const id of ["a", "b", "c"]) started.push(await start(flow([hold(id)])));
    await expect.poll(() => workers.map(({ calls }) => calls.length), PATIENCE).toEqual([2, 2, 2]);
    for (const id of ["a", "b", "c", ...range(4).map((n) => `each[${n}]`)]) {
      for (const { held } of workers) void held(id).then(({ finish }) => finish());
    }
    for (const run of started) expect((await wait(run)).status).toBe("completed");
    expect(workers.flatMap(({ calls }) => calls)).toHaveLength(7);
  });

  test("a schedule, a scarce resource, an approval and a stored secret work across machines", async () => {
    const { join, client } = newCluster({ url: server.url });
    const shared = { secretKey: "k".repeat(32), resources: { gpu: 1 } };
    const gpu = { now: 0, most: 0 };
    const sent = [];
    const transcode = {
      type: "TRANSCODE",
      async run() {
        gpu.most = Math.max(gpu.most, ++gpu.now);
        await sleep(20);
        gpu.now--;
      },
    };
    const publish = { type: "PUBLISH", run: (payload) => sent.push(payload) && payload };
    for (const executor of [transcode, transcode, publish]) await join({ ...shared, only: [], executors: [executor] });
    const [admin, approver] = [await client(shared), await client(shared)];
    await admin.engine.secrets.set("token", "a-secret-token");
    const nodes = [
      task("transcode", "TRANSCODE", {}, { for_each: range(3), resources: ["gpu"] }),
      { id: "approve", type: "WAIT" },
      task("publish", "PUBLISH", { token: "%secrets.token%", by: "%context.approve%" }),
    ];
    const { id } = await admin.definitions.create(flow(nodes, "transcode>approve approve>publish"));
    const schedule = await admin.engine.schedules.create({
      workflow_def_id: id,
      cron: "* * * * * *",
      timezone: "UTC",
      overlap: "allow",
    });
    await expect.poll(async () => (await admin.runs.list()).items.length, PATIENCE).toBeGreaterThanOrEqual(2);
    await admin.engine.schedules.pause(schedule.id);

    const { items: runs } = await admin.runs.list();
    for (const run of runs) {
      await approver.runs.wait(run.id, { until: "waiting" });
      await approver.runs.signal({ run_id: run.id, node_id: "approve", value: "Ada" });
      expect((await admin.wait(run)).context.publish).toEqual({ token: "***", by: "Ada" });
      expect((await collect(admin.runs.events(run.id))).at(-1).type).toBe("run.completed");
    }
    expect(sent).toEqual(runs.map(() => ({ token: "a-secret-token", by: "Ada" })));
    expect(gpu.most).toBe(1);
    const slots = (await admin.engine.schedules.history(schedule.id)).items.filter(({ run_id }) => run_id);
    expect(new Set(slots.map(({ scheduled_at }) => scheduled_at)).size).toBe(runs.length);
  });
});

test.each([
  ["lost", { pollMs: 50, alter: altering(() => ({ post: async () => {} })) }],
  ["delivered again and again", { alter: altering(() => ({ take: () => sleep(5, "ECHO") })) }],
])("jobs that are %s lose and repeat nothing", async (_, options) => {
  const { join, client } = newCluster(options);
  const workers = await Promise.all(range(3).map(() => join({ concurrency: 2 })));
  const { run } = await client();
  const ended = await Promise.all(range(20).map(() => run(flow([echo("a", {}, { for_each: range(5) })]))));
  expect(ended.filter(({ status }) => status !== "completed")).toEqual([]);
  const keys = workers.flatMap(({ calls }) => calls.map(({ task }) => task.idempotencyKey));
  expect([keys.length, new Set(keys).size]).toEqual([100, 100]);
});

test("a backlog is taken by priority and then by age", async () => {
  const { join, client } = newCluster();
  const worker = await join({ concurrency: 1 });
  const { start, wait } = await client();
  await start(flow([hold("busy")]));
  const busy = await worker.held("busy");
  const started = [];
  for (const [id, priority] of Object.entries({ low: -1, old: 0, high: 5, young: 0 })) {
    started.push(await start(flow([echo(id)]), { priority }));
  }
  busy.finish();
  await Promise.all(started.map(wait));
  expect(worker.called()).toEqual(["busy", "high", "old", "young", "low"]);
});

test("a worker that is never idle takes urgent runs before the rest of its own", async () => {
  const { join, client } = newCluster({ pollMs: 20 });
  const worker = await join({ concurrency: 1, executors: [{ type: "SLOW", run: () => sleep(5) }] });
  const long = await worker.start(flow([task("each", "SLOW", {}, { for_each: range(20_000) })]));
  const { run, runs } = await client();
  await Promise.all(range(30).map(() => run(flow([echo("urgent")]), { priority: 1 })));
  expect((await runs.summary(long.id)).status).toBe("running");
});

test("a long run that two workers pass to and fro is loaded a few times, not once a step", async () => {
  const { join, loads } = newCluster();
  const [first] = [await join({ only: ["ECHO"] }), await join({ only: ["FAIL"] })];
  const nodes = range(80).map((n) => (n % 2 ? fail(`s${n}`, { times: 0 }) : echo(`s${n}`)));
  const wiring = range(79).map((n) => `s${n}>s${n + 1}`);
  expect((await first.run(flow(nodes, wiring.join(" ")))).status).toBe("completed");
  expect(loads.length).toBeLessThan(12);
});

test("three workers share one for_each, and each loads it once", async () => {
  const { join, client, loads } = newCluster();
  const calls = [0, 0, 0];
  const counting = (who) => ({ type: "SLOW", run: ({ n }) => sleep(10, n).finally(() => calls[who]++) });
  for (const who of range(3)) await join({ concurrency: 4, executors: [counting(who)] });
  const ended = await (await client()).run(flow([task("each", "SLOW", { n: "%item%" }, { for_each: range(900) })]));
  expect(ended.context.each).toEqual(range(900));
  expect(Math.min(...calls)).toBeGreaterThan(0);
  expect(loads).toHaveLength(3);
});

test("a scarce resource goes from task to task with no job, and in two transactions", async () => {
  let [jobs, transactions] = [0, 0];
  const alter = altering((queue) => ({ post: (...args) => ++jobs && queue.post(...args) }));
  const { join, client } = newCluster({ alter });
  for (const { store } of [await join(), await join(), await join()]) {
    store.intercept = (name, proceed) => {
      if (name === "transact") transactions++;
      return proceed();
    };
  }
  const ended = await (await client()).run(flow([echo("a", {}, { for_each: range(100), resources: ["gpu"] })]));
  expect(ended.status).toBe("completed");
  expect(jobs).toBeLessThan(25);
  expect(transactions).toBeLessThan(260);
});

test("long runs that compete for a resource are not loaded again for each task", async () => {
  const { join, client, loads } = newCluster();
  const slow = { type: "SLOW", run: () => sleep(20) };
  for (const _ of range(3)) await join({ concurrency: 4, executors: [slow], resources: { gpu: 8 } });
  const { run } = await client({ resources: { gpu: 8 } });
  const each = task("each", "SLOW", {}, { for_each: range(30), max_parallel: 1, resources: ["gpu"] });
  const ended = await Promise.all(range(10).map(() => run(flow([each]))));
  expect(ended.filter(({ status }) => status !== "completed")).toEqual([]);
  expect(loads.length).toBeLessThan(200);
});

test("what a stopping worker hands back goes to another", async () => {
  const { join } = newCluster();
  const first = await join({ effects: "none" });
  const started = await first.start(flow([hold("a")]));
  await first.held("a");
  const second = await join({ effects: "none" });
  await first.engine.stop({ graceMs: 0 });
  (await second.held("a")).finish("second");
  expect((await second.wait(started)).context.a).toBe("second");
});

describe("a task type whose only worker is down", () => {
  const both = flow([echo("a"), fail("b", { times: 0 })], "a>b");

  test.each([
    ["with a queue", {}, false],
    ["without a queue, once that worker has been met", { queue: undefined }, true],
  ])("is waited for %s", async (_, options, isMet) => {
    const { join } = newCluster();
    const other = await join({ ...options, only: ["FAIL"] });
    if (!isMet) await other.engine.stop();
    const worker = await join({ ...options, only: ["ECHO"] });
    await worker.engine.taskTypes();
    await other.engine.stop();
    const started = await worker.start(both);
    await join({ ...options, only: ["FAIL"] });
    expect((await worker.wait(started)).status).toBe("completed");
  });

  test("is refused by an engine that is on its own, whose host has removed the executor", async () => {
    const { join } = newCluster();
    await (await join({ queue: undefined })).engine.stop();
    await refused((await join({ queue: undefined, only: ["ECHO"] })).start(both), "invalid_definition", "FAIL");
  });
});

test("an engine whose queue cannot be reached does not start, and one that is no queue is refused", async () => {
  const { join } = newCluster({ url: `redis://127.0.0.1:${await freePort()}` });
  await refused(join(), "queue_unavailable", "Redis", "ECONNREFUSED");
  await refused(join({ queue: redis.url }), "invalid_options", "must be a queue");
});

test("a run that the host keeps to another process is changed here, and carried on there", async () => {
  const { join } = newCluster();
  const stranger = await join({ queue: undefined, worksOn: async () => false });
  stranger.store.isDeaf = true;
  const owner = await join({ queue: undefined });
  const { id } = await owner.start(flow([{ id: "ask", type: "WAIT" }, echo("a")], "ask>a"));
  await stranger.runs.signal({ run_id: id, node_id: "ask", value: 1 });
  expect((await owner.wait({ id })).status).toBe("completed");
  expect([stranger.called(), owner.called()]).toEqual([[], ["a"]]);
});

test("a task's progress and emitted values reach a reader on another machine, with its secrets masked", async () => {
  const { join, client } = newCluster();
  const worker = await join({ secrets: { key: "a-secret-key" } });
  const { start, runs, events } = await client();
  const { id } = await start(flow([hold("a", "%secrets.key%")]));
  const { task, payload, finish } = await worker.held("a");
  const live = [];
  for await (const event of runs.events(id)) {
    if (event.type === "node.started") {
      task.progress(0.5, "half");
      task.emit(payload);
    }
    if (event.live && live.push(event) === 2) finish();
  }
  expect(live).toMatchObject([{ progress: 0.5, text: "half" }, { items: ["***"] }]);
  expect(events.filter((event) => event.live)).toEqual([]);
});
