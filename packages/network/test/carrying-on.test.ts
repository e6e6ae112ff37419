import { defineExecutor } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { boot, calling, changesHead, deferred, drawn, refused, tapped } from "./harness";

const COUNTING = drawn("a", "out: a > in", "back: a > a");
const counting = (rounds) => ({ a: ({ n }) => ({ n: n + 1 }), back: ({ n }) => (n < rounds ? { n } : {}) });
const replies = (rounds) => Array.from({ length: rounds }, (_, n) => ({ n: n + 1 }));
const isNetworks = (writes) =>
  writes.some(({ documents }) => documents?.some((it) => it.collection.includes("network/")));

test("wherever a process loses its store, another carries on and nothing is done twice", async () => {
  for (let cut = 1; ; cut++) {
    const shared = new MemoryStore();
    const store = tapped(shared);
    const worker = await boot(counting(2), { store: shared, carriesOn: false });
    const doomed = await boot({}, { store, engine: { concurrency: 0 } });
    doomed.engine.on("error", () => {});
    await worker.save(COUNTING);
    const lost = deferred();
    let commits = 0;
    const fail = () => {
      lost.resolve("lost");
      throw new Error("The line is dead.");
    };
    store.before = () => commits >= cut && fail();
    // The last one is stored, but its process never hears so.
    store.after = (writes) => writes.length > 0 && ++commits >= cut && fail();
    const finished = doomed.run().catch(() => "lost");
    if ((await Promise.race([lost.promise, finished])) !== "lost") {
      expect(cut).toBeGreaterThan(10);
      return;
    }
    await doomed.networks.stop();

    const next = await boot({}, { store: shared, engine: { concurrency: 0 } });
    const ended = await next.wait((await next.networks.runs.list()).items[0]);
    expect(ended, `cut at ${cut}`).toMatchObject({ status: "completed", outputs: replies(2), step_count: 7 });
    expect(worker.calls).toHaveLength(7);
    store.before = undefined;
    store.after = undefined;
    for (const { engine } of [doomed, next, worker]) await engine.stop();
  }
});

test("several processes that all drive one run make each step once", async () => {
  const gate = deferred();
  const functions = { ...counting(15), in: () => gate.promise };
  const first = await boot(functions);
  await first.save(COUNTING);
  const run = await first.start();
  const all = [first, await boot(functions, { store: first.store }), await boot(functions, { store: first.store })];
  gate.resolve({ n: 0 });
  for (const { wait, faults } of all) expect([(await wait(run)).outputs, faults]).toEqual([replies(15), []]);
  expect(all.flatMap(({ calls }) => calls)).toHaveLength(46);
});

test("a process that is already up takes over a run that another leaves", async () => {
  const gate = deferred();
  const worker = await boot({ ...counting(2), in: () => gate.promise });
  const leaving = await boot({}, { store: worker.store, engine: { concurrency: 0 } });
  await worker.save(COUNTING);
  const run = await leaving.start();
  const pending = refused(leaving.wait(run), "networks_stopped");
  await leaving.networks.runs.get(run.id);
  await leaving.networks.stop();
  await pending;
  gate.resolve({ n: 0 });
  expect((await worker.wait(run)).outputs).toEqual(replies(2));
});

test("after a restart, a step waits for the worker that has its task type", async () => {
  const store = new MemoryStore();
  const engine = { executors: [defineExecutor({ type: "RARE", run: () => ({ n: 1 }) })] };
  const before = await boot({}, { store, engine });
  const only = (id, node) => calling(id, undefined, { nodes: [{ id: "call", ...node }] });
  await before.save(drawn("a"), [only("in", { type: "WAIT" }), only("a", { type: "TASK", task_type: "RARE" })]);
  const run = await before.wait(await before.start(), { until: "waiting" });
  await before.networks.stop();
  await before.engine.stop();

  const fault = deferred();
  const early = await boot({}, { store, onError: fault.resolve });
  await early.engine.runs.signal({ run_id: run.steps[0].run_id, node_id: "call", value: { n: 0 } });
  expect(await Promise.race([fault.promise, early.wait(run)])).toMatchObject({ code: "invalid_definition" });
  const late = await boot({}, { store, engine, carriesOn: false });
  expect(await late.wait(run)).toMatchObject({ status: "completed", step_count: 2 });
});

test("a passing fault of the store is reported, and the run goes on", async () => {
  const store = tapped(new MemoryStore());
  const { save, start, wait, calls, faults } = await boot(counting(3), { store });
  await save(COUNTING);
  const run = await start();
  store.after = (writes) => {
    if (!isNetworks(writes)) return;
    store.after = undefined;
    throw new Error("disk I/O error");
  };
  expect((await wait(run)).outputs).toEqual(replies(3));
  expect([calls.length, faults.map(({ code }) => code)]).toEqual([10, ["store_unavailable"]]);
});

test.each([[undefined], ["acme"]])(
  "no prune takes a step's run until its network run ends (tenant %s)",
  async (tenant) => {
    const [gate, begun] = [deferred(), deferred()];
    const first = await boot({ x: (_inputs, { runId }) => begun.resolve(runId) ?? gate.promise });
    const runsOf = ({ networks }) => (tenant ? networks.forTenant(tenant) : networks).runs;
    const { runs } = tenant ? first.engine.forTenant(tenant) : first.engine;
    await first.save(drawn("a", "x: a > b", "out: b > in"), [], tenant);
    const { id } = await runsOf(first).start({ network_id: "net", inputs: { kept: 1 } });
    const runId = await begun.promise;
    await first.networks.stop();
    gate.resolve({ n: 1 });
    await runs.wait(runId);
    expect(await runs.prune({ older_than_ms: 0, forget_requests_after_ms: 0 })).toEqual({ deleted: 0 });

    const next = await boot({}, { store: first.store });
    expect(await runsOf(next).wait(id)).toMatchObject({ status: "completed", outputs: [{ kept: 1, n: 1 }] });
    expect(await runs.prune({ older_than_ms: 0 })).toEqual({ deleted: 5 });
    expect((await runsOf(next).get(id)).outputs).toEqual([{ kept: 1, n: 1 }]);
  },
);

test.each([
  ["was recorded", true],
  ["was not yet recorded", false],
])("a step whose run is deleted unread fails and is not run again, if its id %s", async (_name, isRecorded) => {
  const [gate, begun] = [deferred(), deferred()];
  const shared = new MemoryStore();
  const store = tapped(shared);
  const first = await boot({ in: (_inputs, { runId }) => begun.resolve(runId) ?? gate.promise }, { store });
  await first.save(drawn("a"));
  store.before = (writes) => {
    if (changesHead(writes) && !isRecorded) throw new Error("The line is dead.");
  };
  const run = await first.start();
  const runId = await begun.promise;
  if (isRecorded) await first.until(run, ({ steps }) => steps[0].run_id);
  await first.networks.stop();
  gate.resolve({ n: 1 });
  await first.engine.runs.wait(runId);
  await first.engine.runs.delete(runId);

  const next = await boot({}, { store: shared });
  expect((await next.wait(run)).steps).toMatchObject([{ status: "failed", error: { code: "run_not_found" } }]);
  expect([...first.calls, ...next.calls]).toEqual(["in"]);
});

test("a wait ends when the engine stops first, or its signal aborts", async () => {
  const { save, start, wait, engine } = await boot();
  await save(drawn("a"), [calling("in", undefined, { nodes: [{ id: "call", type: "WAIT" }] })]);
  const run = await start();
  await expect(wait(run, { signal: AbortSignal.timeout(1) })).rejects.toThrow(/timeout/);
  const pending = refused(wait(run), "engine_stopped");
  await engine.stop({ graceMs: 0 });
  await pending;
});

test("what a step writes and reads grows neither with the steps before it nor with a large context", async () => {
  const store = tapped(new MemoryStore());
  const { save, run } = await boot(counting(100), { store, limits: { steps: 1000, elementSteps: 1000 } });
  await save(
    COUNTING,
    ["a", "out", "back"].map((id) => calling(id, { n: {} })),
  );
  const sizes = [];
  let contextReads = 0;
  store.before = (writes) => isNetworks(writes) && sizes.push(JSON.stringify(writes).length);
  store.onRead = (collection) => /messages/.test(collection) && contextReads++;
  await run({ inputs: { n: 0, book: "x".repeat(1_000_000) } });
  const small = sizes.filter((size) => size < 1_000_000);
  expect(sizes.length - small.length).toBe(2);
  expect(Math.max(...small.slice(-100))).toBeLessThan(1.2 * Math.max(...small.slice(0, 30)) + 1000);
  expect(contextReads).toBeLessThan(8);
});
