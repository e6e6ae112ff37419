import { expect, test } from "vitest";
import { echo, fail, flow, hold, slot, when } from "./support/flows";
import { boot, collect, onEachStore, statuses } from "./support/harness";
import { aborted, deferred } from "./support/tasks";

onEachStore((boot) => {
  test("aborts running tasks and marks every active node, but no handler runs", async () => {
    const { start, held, heard, runs, wait, called } = await boot({ concurrency: 1 });
    const waiting = fail("retry", {}, { max_retries: 1, retry_delay_ms: 60_000, priority: 2 });
    const nodes = [
      echo("done", {}, { priority: 3 }),
      waiting,
      hold("busy", {}, { priority: 1 }),
      echo("queued"),
      echo("next"),
      echo("h"),
    ];
    const started = await start(flow(nodes, "busy>next busy!>h"));
    const [call] = await Promise.all([held("busy"), heard("node.retrying")]);
    const [waited, cancelled] = await Promise.all([wait(started), runs.cancel(started.id)]);
    expect(cancelled).toMatchObject({ status: "cancelled", error: null, completed_at: expect.any(Number) });
    expect(statuses(cancelled)).toEqual({ completed: "done", cancelled: "retry busy queued" });
    await aborted(call.task.signal);
    expect(waited).toEqual(cancelled);
    expect(await runs.cancel(started.id)).toEqual(cancelled);
    expect(called()).toEqual(["done", "retry", "busy"]);
  });

  test("a completion never overwrites an accepted cancel, and a deaf executor does not keep its worker", async () => {
    const { start, held, runs, run } = await boot({ concurrency: 1 });
    const { id } = await start(flow([hold("a", { deaf: true })]));
    const call = await held("a");
    const cancelled = await runs.cancel(id);
    const next = await run(flow([echo("b")]));
    call.finish();
    await run(flow([echo("c")]));
    const effects = [{ key: "late result of attempt 1", status: "confirmed", receipt: { deaf: true } }];
    expect(await runs.get(id)).toEqual({
      ...cancelled,
      nodes: cancelled.nodes.with(0, { ...cancelled.nodes[0], effects }),
    });
    expect(await runs.cancel(next.id)).toEqual(next);
  });

  test("just as the last task returns, the first terminal status stands", async () => {
    const { start, held, runs, store } = await boot();
    const other = await boot({ store, concurrency: 0 });
    for (let round = 1; round <= 20; round++) {
      const { id } = await start(flow([hold("a")]));
      const call = await held("a", round);
      const cancelling = (round % 2 ? runs : other.runs).cancel(id);
      if (round % 4 < 2) call.finish();
      else setImmediate(call.finish);
      const { status } = await cancelling;
      expect((await runs.wait(id)).status).toBe(status);
      const ends = (await collect(runs.events(id))).filter(({ type }) => /^run\.(?!started)/.test(type));
      expect(ends).toMatchObject([{ type: `run.${status}` }]);
    }
  });

  test("from another engine, it reaches a node inside an item of a slot", async () => {
    const { start, held, definitions, store } = await boot();
    const other = await boot({ store, concurrency: 0 });
    await definitions.create(flow([hold("t")], "", { id: "child" }));
    const { id } = await start(flow([slot("s", "child", { for_each: "%inputs.xs%" })]), { inputs: { xs: [1] } });
    const call = await held("s[0].t");
    expect(statuses(await other.runs.cancel(id))).toEqual({ cancelled: "s s[0] s[0].t" });
    await aborted(call.task.signal);
  });

  test("a run that was cancelled before any worker saw it never runs", async () => {
    const { start, runs, store } = await boot({ concurrency: 0 });
    const { id, status } = await start(flow([echo("a")]));
    expect(status).toBe("pending");
    await runs.cancel(id);
    const worker = await boot({ store });
    await worker.run(flow([echo("b")]));
    expect(worker.called()).toEqual(["b"]);
  });
});

test("an executor is not called if the cancel comes while its secret is looked up", async () => {
  const [asked, secret] = [deferred(), deferred()];
  const secrets = () => {
    asked.resolve();
    return secret.promise;
  };
  const { start, runs, run, called } = await boot({ secrets });
  const { id } = await start(flow([echo("a", "%secrets.key%")]));
  await asked.promise;
  await runs.cancel(id);
  secret.resolve("sk-0123456789");
  await run(flow([echo("b")]));
  expect(called()).toEqual(["b"]);
});

test("a cancel ends an endless condition, so the next one need not wait for it", async () => {
  const { start, heard, runs, run } = await boot({ limits: { conditionMs: 600_000 } });
  await run(flow([when("warm", "true")]));
  const { id } = await start(flow([when("c", "(() => { for (;;); })()")]));
  await heard("node.started", "c");
  await runs.cancel(id);
  expect((await run(flow([when("d", "true")]))).status).toBe("completed");
});

test("an executor can cancel its own run", async () => {
  const quit = { type: "QUIT", run: (_, { runId }) => world.runs.cancel(runId) };
  const world = await boot({ executors: [quit] });
  expect((await world.run(flow([echo("a", {}, { task_type: "QUIT" })]))).status).toBe("cancelled");
});
