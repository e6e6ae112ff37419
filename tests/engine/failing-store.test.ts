import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { diskError, faulty } from "./support/faulty-store";
import { echo, flow, hold } from "./support/flows";
import { boot, collect, onEachStore, refused } from "./support/harness";
import { deferred } from "./support/tasks";

/** Makes every write fail. The promise resolves when the engine has reported it. */
function fillDisk({ store, engine }) {
  store.intercept = (name, proceed) => (name === "transact" ? Promise.reject(diskError()) : proceed());
  return new Promise((resolve) => engine.on("error", resolve));
}

onEachStore((boot, newStore) => {
  test("nothing is acknowledged that was not stored", async () => {
    const world = await boot({ store: faulty(newStore()) });
    const { definitions, runs, store, start, held, called } = world;
    const running = await start(flow([hold("a")], "", { id: "w" }));
    const call = await held("a");
    fillDisk(world);
    await refused(runs.start({ workflow_def_id: "w", request_id: "r" }), "store_unavailable", "disk I/O error");
    await refused(runs.cancel(running.id), "store_unavailable");
    await refused(definitions.update({ id: "w", expected_version: 1 }), "store_unavailable");
    store.intercept = undefined;
    call.finish();
    expect((await world.wait(running)).status).toBe("completed");
    expect((await runs.list()).items).toHaveLength(1);
    expect((await definitions.get("w")).version).toBe(1);
    expect(called()).toEqual(["a"]);
    expect((await runs.start({ workflow_def_id: "w", request_id: "r" })).id).not.toBe(running.id);
  });

  test("a finished task's result is kept, and written when the store is back", async () => {
    const world = await boot({ store: faulty(newStore()) });
    const started = await world.start(flow([hold("a"), echo("b", "%context.a%")], "a>b"));
    const call = await world.held("a");
    const reported = fillDisk(world);
    call.finish("paid for");
    expect(await reported).toMatchObject({ code: "store_unavailable" });
    expect(world.events.map(({ type }) => type)).not.toContain("node.completed");
    expect((await world.runs.get(started.id)).context).toEqual({});
    world.store.intercept = undefined;
    expect((await world.wait(started)).context).toEqual({ a: "paid for", b: "paid for" });
    expect(world.called()).toEqual(["a", "b"]);
  });

  test("a write that was stored, though the store said no, is not made twice", async () => {
    const { store, definitions, runs, wait, called, events } = await boot({ store: faulty(newStore()) });
    const { id } = await definitions.create(flow([echo("a"), echo("b"), echo("c")], "a>b b>c"));
    store.intercept = async (name, proceed) => {
      const answer = await proceed();
      if (name === "transact" && answer.length > 0) throw diskError();
      return answer;
    };
    const ended = await wait(await runs.start({ workflow_def_id: id }));
    expect(ended.status).toBe("completed");
    expect(called()).toEqual(["a", "b", "c"]);
    expect((await runs.list()).items).toHaveLength(1);
    await expect.poll(() => events, { timeout: 30_000 }).toEqual(await collect(runs.events(ended.id)));
  });

  test("one run's bad write never fails the others in its batch", async () => {
    const { store, definitions, runs, wait, engine } = await boot({ store: faulty(newStore()) });
    engine.on("error", () => {});
    const { id } = await definitions.create(flow([echo("a", "%inputs.text%")]));
    const refusePoison = (decide) => (news) => {
      const writes = decide(news);
      if (JSON.stringify(writes).includes("poison")) throw diskError();
      return writes;
    };
    store.intercept = (name, proceed, [known, decide]) =>
      name === "transact" ? proceed(known, refusePoison(decide)) : proceed();
    const outcomes = ["one", "poison", "two"].map((text) =>
      runs
        .start({ workflow_def_id: id, inputs: { text } })
        .then(wait)
        .then(
          (run) => run.context.a,
          ({ code }) => code,
        ),
    );
    expect(await Promise.all(outcomes)).toEqual(["one", "store_unavailable", "two"]);
  });
});

test("a definition that was stored, though the store said no, is found again by its request_id", async () => {
  const { store, definitions } = await boot({ store: faulty(new MemoryStore()) });
  store.intercept = (name, proceed) =>
    name === "transact" ? proceed().then(() => Promise.reject(diskError())) : proceed();
  const { id } = await definitions.create({ ...flow([]), request_id: "r" });
  expect((await definitions.list()).items).toMatchObject([{ id }]);
});

test("whichever single operation fails during recovery, every run ends and each task runs once", async () => {
  for (let failing = 1, operations = 1; failing <= operations; failing++) {
    const shared = new MemoryStore();
    const dead = await boot({ store: faulty(shared), effects: "none", leaseMs: 600_000 });
    dead.engine.on("error", () => {});
    const reader = await boot({ store: shared, concurrency: 0 });
    const orphan = await dead.start(flow([hold("a"), echo("b")], "a>b"));
    await dead.held("a");
    dead.store.intercept = () => Promise.reject(diskError());
    const direct = await shared.open(() => {});
    for (const { id } of await direct.listLeases()) await direct.releaseLease(id);
    const queued = await reader.start(flow([echo("c")]));

    const store = faulty(shared);
    const calls = [];
    const executors = ["HOLD", "ECHO"].map((type) => ({ type, run: (_, { nodeId }) => calls.push(nodeId) }));
    const engine = new WorkflowEngine({ store, executors, leaseMs: 2000 });
    engine.on("error", () => {});
    let count = 0;
    store.intercept = (_, proceed) => (++count === failing ? Promise.reject(diskError()) : proceed());
    await engine.start().catch(() => engine.start());
    const ended = await Promise.all([orphan, queued].map(reader.wait));
    operations = Math.min(count, 40);
    dead.store.intercept = undefined;
    await Promise.all([engine.stop(), dead.engine.stop({ graceMs: 0 })]);
    expect([failing, ended.map(({ status }) => status), calls.sort()]).toEqual([
      failing,
      ["completed", "completed"],
      ["a", "b", "c"],
    ]);
  }
});

test("a wait for another engine's run outlives a passing fault", async () => {
  const shared = new MemoryStore();
  const { start, held } = await boot({ store: shared });
  const { store, wait, engine, runs } = await boot({ store: faulty(shared), concurrency: 0 });
  const started = await start(flow([hold("a")]));
  const waiting = wait(started);
  await runs.get(started.id);
  engine.on("error", () => {});
  store.intercept = (name, proceed) => {
    if (name !== "readRun") return proceed();
    store.intercept = undefined;
    throw diskError();
  };
  (await held("a")).finish();
  expect((await waiting).status).toBe("completed");
});

test("a stop ends though the store never comes back", async () => {
  const world = await boot({ store: faulty(new MemoryStore()) });
  const started = await world.start(flow([hold("a")]));
  const waiting = refused(world.wait(started), "engine_stopped");
  const reported = fillDisk(world);
  (await world.held("a")).finish();
  await reported;
  await Promise.all([world.engine.stop({ graceMs: 0 }), waiting]);
});

test("a stop waits for a write that is under way", async () => {
  const { store, start, held, engine, events } = await boot({ store: faulty(new MemoryStore()) });
  await start(flow([hold("a")]));
  const [entered, gate] = [deferred(), deferred()];
  store.intercept = async (name, proceed) => {
    if (name !== "transact") return proceed();
    entered.resolve();
    await gate.promise;
    return proceed();
  };
  (await held("a")).finish();
  await entered.promise;
  const stopping = engine.stop({ graceMs: 0 });
  setTimeout(gate.resolve, 20);
  await stopping;
  expect(events.at(-1).type).toBe("run.completed");
});
