import { TaskError } from "@fredica/core";
import { expect, test } from "vitest";
import { echo, fail, flow, hold } from "./support/flows";
import { boot, expectFailure, onEachStore, record, statuses } from "./support/harness";
import { aborted } from "./support/tasks";

const HOUR_MS = 3_600_000;
const delayMs = ({ at, retry_at }) => Math.round((retry_at - at) * 1000);

onEachStore((boot) => {
  test("a task is tried max_retries times more", async () => {
    const { run, count, calls } = await boot();
    const a = fail("a", { times: 2 }, { max_retries: 2, retry_delay_ms: 1 });
    const ended = await run(flow([a, fail("b", {}, { max_retries: 1, retry_delay_ms: 1 })]));
    expect(statuses(ended)).toEqual({ completed: "a", failed: "b" });
    expect([count("a"), count("b")]).toEqual([3, 2]);
    expect(record(ended, "a")).toMatchObject({ attempts: 3, error: null });
    const tries = calls.filter(({ nodeId }) => nodeId === "a").map(({ task }) => task);
    expect(tries.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
    expect(new Set(tries.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
  });

  test("a timeout aborts the attempt", async () => {
    const { run, held } = await boot();
    expectFailure(await run(flow([hold("a", {}, { timeout_ms: 30 })])), "a", "task_timeout", "30");
    await aborted((await held("a")).task.signal);
  });

  test("between retries the node is running, and holds no worker", async () => {
    const { start, run, heard, runs } = await boot({ concurrency: 1 });
    const { id } = await start(flow([fail("a", {}, { max_retries: 1, retry_delay_ms: HOUR_MS })]));
    await heard("node.retrying", "a");
    expect((await run(flow([echo("b")]))).status).toBe("completed");
    expect(await runs.get(id)).toMatchObject({ status: "running", nodes: [{ status: "running", attempts: 1 }] });
  });

  test("the wait for a retry outlives the engine", async () => {
    const first = await boot();
    const started = await first.start(flow([hold("a", {}, { max_retries: 1, retry_delay_ms: 200 })]));
    const attempt = await first.held("a");
    const stopping = first.engine.stop();
    attempt.fail();
    await stopping;
    const second = await boot({ store: first.store });
    (await second.held("a")).finish();
    expect((await second.wait(started)).nodes).toMatchObject([{ status: "completed", attempts: 2 }]);
    expect((await second.heard("node.started")).at).toBeGreaterThanOrEqual(
      (await first.heard("node.retrying")).retry_at,
    );
  });
});

test("the delay doubles, with jitter", async () => {
  const { run, events } = await boot();
  await run(flow([fail("a", {}, { max_retries: 4, retry_delay_ms: 16 })]));
  const delays = events.filter(({ type }) => type === "node.retrying").map(delayMs);
  expect(delays).toHaveLength(4);
  for (const [n, delay] of delays.entries()) {
    expect(delay).toBeGreaterThanOrEqual(8 * 2 ** n);
    expect(delay).toBeLessThanOrEqual(24 * 2 ** n);
  }
});

test.each([
  [undefined, 500, 1500],
  [0.9 * HOUR_MS, HOUR_MS / 2, HOUR_MS],
])("with retry_delay_ms %s, delays are spread between %d and %d", async (retry_delay_ms, least, most) => {
  const { start, heard } = await boot();
  const nodes = Array.from({ length: 16 }, (_, n) => fail(`a${n}`, {}, { max_retries: 1, retry_delay_ms }));
  await start(flow(nodes));
  const delays = (await Promise.all(nodes.map(({ id }) => heard("node.retrying", id)))).map(delayMs);
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(least);
  expect(Math.max(...delays)).toBeLessThanOrEqual(most);
  expect(new Set(delays).size).toBeGreaterThan(1);
});

test("a TaskError gives its own code, and is retried unless it says not to be", async () => {
  const { start, wait, held } = await boot();
  const started = await start(flow([hold("a", {}, { max_retries: 5, retry_delay_ms: 0 })]));
  (await held("a")).fail(new TaskError("rate_limited", "Slow down."));
  (await held("a", 2)).fail(new TaskError("bad_key", "The key is wrong.", { retryable: false }));
  expect((await wait(started)).nodes).toMatchObject([
    { attempts: 2, error: { code: "bad_key", message: "The key is wrong." } },
  ]);
});

test("retryAfterMs is the least wait", async () => {
  const { start, held, heard } = await boot();
  await start(flow([hold("a", {}, { max_retries: 1, retry_delay_ms: 1 })]));
  (await held("a")).fail(new TaskError("rate_limited", "Slow down.", { retryAfterMs: 2 * HOUR_MS }));
  expect(delayMs(await heard("node.retrying"))).toBeGreaterThanOrEqual(2 * HOUR_MS);
});

test.each([Number.NaN, -5, "soon"])("a retryAfterMs of %s, as from a bad header, is ignored", async (retryAfterMs) => {
  const { start, wait, held } = await boot();
  const started = await start(flow([hold("a", {}, { max_retries: 1, retry_delay_ms: 1 })]));
  (await held("a")).fail(new TaskError("rate_limited", "Slow down.", { retryAfterMs }));
  (await held("a", 2)).finish();
  expect((await wait(started)).status).toBe("completed");
});

test("a timeout is retried, and the late result of the first attempt is dropped", async () => {
  const { start, wait, held } = await boot();
  const started = await start(
    flow([hold("a", { deaf: true }, { timeout_ms: 100, max_retries: 1, retry_delay_ms: 0 })]),
  );
  const first = await held("a");
  await aborted(first.task.signal);
  first.finish("late");
  (await held("a", 2)).finish("fresh");
  expect((await wait(started)).context.a).toBe("fresh");
});

test("an executor that ignores its timeout cannot hang the run, nor keep its worker", async () => {
  const { run } = await boot({ concurrency: 1 });
  const ended = await run(flow([hold("a", { deaf: true }, { timeout_ms: 10 }), echo("h")], "a!>h"));
  expectFailure(ended, "a", "task_timeout");
  expect(ended.status).toBe("completed");
});

test("a timeout beyond what a Node timer holds does not fire at once", async () => {
  const { start, run, wait, held } = await boot();
  const started = await start(flow([hold("a", {}, { timeout_ms: 2 ** 32 })]));
  await run(flow([hold("tick", {}, { timeout_ms: 20 })]));
  (await held("a")).finish();
  expect((await wait(started)).status).toBe("completed");
});

test("time in the queue does not count towards a timeout", async () => {
  const { run } = await boot({ concurrency: 1 });
  const ended = await run(
    flow([hold("first", {}, { timeout_ms: 300, priority: 1 }), echo("a", {}, { timeout_ms: 100 })]),
  );
  expect(statuses(ended)).toEqual({ failed: "first", completed: "a" });
});
