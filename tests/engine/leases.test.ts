import { expect, test } from "vitest";
import { faulty } from "./support/faulty-store";
import { flow, hold } from "./support/flows";
import { expectFailure, onEachStore } from "./support/harness";
import { aborted, deferred } from "./support/tasks";

/** Cuts an engine off from its store, as a long pause would, until the function that it gives is called. */
function stall(store) {
  const gate = deferred();
  store.isDeaf = true;
  store.intercept = (_, proceed) => gate.promise.then(() => proceed());
  return () => {
    store.isDeaf = false;
    gate.resolve();
  };
}

onEachStore((boot, newStore) => {
  async function takeOver(effects) {
    const shared = newStore();
    const stalled = await boot({ store: faulty(shared), effects, leaseMs: 300 });
    const started = await stalled.start(flow([hold("a", { deaf: true })]));
    const stale = await stalled.held("a");
    const wake = stall(stalled.store);
    return { stalled, started, stale, wake, heir: await boot({ store: shared, effects, leaseMs: 2000 }) };
  }

  test("a stalled worker's result and logs are refused once another has taken over", async () => {
    const { stalled, started, stale, wake, heir } = await takeOver("repeatable");
    const fresh = await heir.held("a");
    stale.task.log("stale");
    stale.finish("stale");
    wake();
    await stalled.engine.stop();
    expect((await heir.runs.get(started.id)).nodes).toMatchObject([{ status: "running", attempts: 2 }]);
    fresh.finish("fresh");
    expect((await heir.wait(started)).context.a).toBe("fresh");
    expect(stalled.events.map(({ type }) => type)).toEqual(["run.started", "node.started"]);
  });

  test('a "once" task is not repeated; its worker is aborted when it wakes, and then works on', async () => {
    const { stalled, started, stale, wake, heir } = await takeOver("once");
    expectFailure(await heir.wait(started), "a", "task_interrupted");
    expect(heir.calls).toEqual([]);
    await heir.engine.stop();
    wake();
    await aborted(stale.task.signal);
    stale.finish();
    const resumed = await stalled.runs.resume(started.id);
    (await stalled.held("a", 2)).finish();
    expect((await stalled.wait(resumed)).status).toBe("completed");
  });

  test("a lease is renewed for as long as its task runs", async () => {
    const shared = newStore();
    const worker = await boot({ store: faulty(shared), leaseMs: 1000 });
    const started = await worker.start(flow([hold("a")]));
    const rival = await boot({ store: shared, leaseMs: 1000 });
    const outlived = deferred();
    const since = Date.now();
    worker.store.intercept = (name, proceed) => {
      if (name === "renewLease" && Date.now() - since > 1200) outlived.resolve();
      return proceed();
    };
    await outlived.promise;
    (await worker.held("a")).finish();
    expect((await rival.wait(started)).nodes).toMatchObject([{ status: "completed", attempts: 1 }]);
  });

  test("a lone worker that stalls past its lease loses nothing", async () => {
    const { store, start, held, wait } = await boot({ store: faulty(newStore()), leaseMs: 100 });
    const started = await start(flow([hold("a")]));
    const call = await held("a");
    const wake = stall(store);
    const since = Date.now();
    await expect.poll(() => Date.now() - since, { timeout: 30_000 }).toBeGreaterThan(200);
    wake();
    call.finish();
    expect((await wait(started)).nodes).toMatchObject([{ status: "completed", attempts: 1 }]);
  });
});
