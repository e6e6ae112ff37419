import { setImmediate as nextTurn } from "node:timers/promises";
import { MemoryStore } from "@fredica/store-memory";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { boot, calling, changesHead, deferred, drawn, hanging, refused, tapped, trail } from "./harness";

const FOREVER = drawn("a", "back: a > a");

describe("limits", () => {
  test("one element runs 20 times at most", async () => {
    const { save, run, calls } = await boot();
    await save(FOREVER);
    const { error } = await run();
    expect(error).toMatchObject({ code: "network_run_element_limit", element_kind: "point", element_id: "a" });
    expect(calls.filter((name) => name === "a")).toHaveLength(20);
  });

  test("a run has 200 steps at most", async () => {
    const { save, run } = await boot({}, { limits: { elementSteps: Number.POSITIVE_INFINITY } });
    await save(FOREVER);
    expect(await run()).toMatchObject({ status: "failed", step_count: 200, error: { code: "network_run_step_limit" } });
  });

  test("a run that needs just the limit completes", async () => {
    const { save, run } = await boot({}, { limits: { steps: 3, elementSteps: 1 } });
    await save(drawn("a", "out: a > in"));
    expect((await run()).status).toBe("completed");
  });

  test("reaching one cancels the other steps and keeps the replies", async () => {
    const stuck = hanging();
    const { save, run } = await boot(
      { stuck, b: (inputs) => stuck.begun.then(() => inputs) },
      { limits: { elementSteps: 2 } },
    );
    await save(drawn("a", "stuck: a > in", "on: a > b", "out: b > in", "back: b > b"));
    const ended = await run();
    await stuck.aborted;
    expect(ended).toMatchObject({ error: { code: "network_run_element_limit" }, outputs: [{ n: 0 }, { n: 0 }] });
    expect(ended.steps[2]).toMatchObject({ element_id: "stuck", status: "cancelled" });
  });

  test.each([
    ["a task", calling("in")],
    ["a timer", calling("in", undefined, { nodes: [{ id: "call", type: "WAIT", delay_ms: 3_600_000 }] })],
  ])("time runs out during %s", async (_name, workflow) => {
    const { save, run, engine } = await boot({ in: hanging() }, { limits: { timeoutMs: 200 } });
    await save(FOREVER, [workflow]);
    const { error, steps } = await run();
    expect(error.code).toBe("network_run_timeout");
    expect(steps).toMatchObject([{ status: "cancelled" }]);
    expect((await engine.runs.list({ status: "cancelled" })).items).toHaveLength(steps[0].run_id ? 1 : 0);
  });
});

test("one long step uses up the 15 minutes, as its process shows all the while that it is there", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const stuck = hanging();
  const { save, start, networks } = await boot({ in: stuck }, { engine: { leaseMs: 1e9 } });
  await save(FOREVER);
  const { id } = await start();
  await stuck.begun;
  const statusAfter = async (minutes) => {
    await vi.advanceTimersByTimeAsync(minutes * 60_000);
    return (await networks.runs.get(id)).status;
  };
  expect(await statusAfter(14)).toBe("running");
  await statusAfter(2);
  await stuck.aborted;
  expect((await networks.runs.wait(id)).error.code).toBe("network_run_timeout");
});

describe("an approval", () => {
  const asking = calling("a", undefined, { nodes: [{ id: "call", type: "WAIT", payload_tpl: { ask: "Send it?" } }] });

  test("makes the run wait, and stops its clock", async () => {
    const { save, start, wait, engine } = await boot({}, { engine: { leaseMs: 1e9 } });
    await save(drawn("a", "out: a > in"), [asking]);
    const run = await wait(await start(), { until: "waiting" });
    expect(run).toMatchObject({ status: "waiting", steps: [{ status: "completed" }, { status: "waiting" }] });

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 86_400_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    await engine.runs.signal({ run_id: run.steps[1].run_id, node_id: "call", value: { n: 5 } });
    expect(await wait(run)).toMatchObject({ status: "completed", outputs: [{ n: 5 }] });
  });

  test("starts the clock again once it is answered, and outlasts its process", async () => {
    const then = hanging();
    const nodes = [{ id: "ask", type: "WAIT" }, ...calling("a").nodes];
    const workflow = calling("a", undefined, { nodes, edges: [{ source_node_id: "ask", target_node_id: "call" }] });
    const first = await boot();
    await first.save(drawn("a"), [workflow]);
    const run = await first.wait(await first.start(), { until: "waiting" });
    await first.networks.stop();
    await first.engine.stop();

    const { engine, until } = await boot({ a: then }, { store: first.store });
    await engine.runs.signal({ run_id: run.steps[1].run_id, node_id: "ask", value: {} });
    expect((await until(run, ({ status }) => status === "running")).steps[1].status).toBe("running");
  });

  test("is cancelled by a stop", async () => {
    const { save, start, wait, networks, engine } = await boot();
    await save(drawn("a"), [asking]);
    const { id, steps } = await wait(await start(), { until: "waiting" });
    expect((await networks.runs.stop(id)).status).toBe("stopped");
    expect((await engine.runs.get(steps[1].run_id)).status).toBe("cancelled");
  });
});

describe("stop", () => {
  test("from another process cancels every running step", async () => {
    const [x, y] = [hanging(), hanging()];
    const first = await boot({ x, y });
    const other = await boot({}, { store: first.store, carriesOn: false, engine: { concurrency: 0 } });
    await first.save(drawn("a", "x: a > in", "y: a > b"));
    const run = await first.start();
    await Promise.all([x.begun, y.begun]);
    const stopped = await other.networks.runs.stop(run.id, { request_id: "r" });
    await Promise.all([x.aborted, y.aborted]);
    expect(stopped).toMatchObject({ status: "stopped", error: null, outputs: [] });
    expect(stopped.steps.map(({ status }) => status)).toEqual(["completed", "completed", "cancelled", "cancelled"]);
    expect(await first.wait(run)).toEqual(stopped);
    expect(await other.networks.runs.stop(run.id, { request_id: "r" })).toEqual(stopped);
    expect((await first.start()).status).toBe("running");
  });

  test("stands although the last step completes, and that step's reply is kept", async () => {
    const gate = deferred();
    const { save, start, until, engine, networks, store } = await boot({ out: () => gate.promise });
    await save(drawn("a", "out: a > in"));
    const run = await until(await start(), ({ steps }) => steps[2]?.run_id);
    await networks.stop();
    const other = await boot({}, { store, carriesOn: false });
    gate.resolve({ n: 1 });
    await engine.runs.wait(run.steps[2].run_id);
    expect(await other.networks.runs.stop(run.id)).toMatchObject({ status: "stopped", outputs: [{ n: 1 }] });
  });

  test("keeps a step that was decided from ever starting, though its process is only slow", async () => {
    const shared = new MemoryStore();
    const store = tapped(shared);
    const [reached, gate] = [deferred(), deferred()];
    store.onRead = (_collection, id) => (id.match(/network\/.*\/2$/) ? (reached.resolve() ?? gate.promise) : undefined);
    const slow = await boot({}, { store });
    const other = await boot({}, { store: shared, carriesOn: false, engine: { concurrency: 0 } });
    await slow.save(drawn("a"));
    const run = await slow.start();
    await reached.promise;
    expect((await other.networks.runs.stop(run.id)).steps[1]).toMatchObject({ status: "cancelled", run_id: null });
    gate.resolve();
    expect((await slow.wait(run)).status).toBe("stopped");
    await slow.networks.stop();
    expect((await slow.engine.runs.list()).items.map((it) => it.workflow_def_id)).toEqual(["in"]);
  });

  test("is carried out though its own process dies, even on a run that only waits", async () => {
    const shared = new MemoryStore();
    const store = tapped(shared);
    const first = await boot({}, { store: shared, carriesOn: false });
    const doomed = await boot({}, { store, carriesOn: false, engine: { concurrency: 0 } });
    await first.save(drawn("a"), [calling("a", undefined, { nodes: [{ id: "call", type: "WAIT" }] })]);
    const run = await first.wait(await first.start(), { until: "waiting" });
    store.after = (writes) => void (changesHead(writes) && doomed.networks.stop());
    await refused(doomed.networks.runs.stop(run.id), "networks_stopped");
    expect((await first.wait(run)).steps).toMatchObject([{ status: "completed" }, { status: "cancelled" }]);
  });

  test("gets through from a process that is slower than the run's steps", async () => {
    const shared = new MemoryStore();
    const store = tapped(shared);
    const limits = { steps: Infinity, elementSteps: Infinity };
    const quick = await boot({ a: (inputs) => nextTurn(inputs) }, { store: shared, limits });
    const slow = await boot({}, { store, carriesOn: false, engine: { concurrency: 0 } });
    await quick.save(FOREVER);
    const run = await quick.start();
    // Whatever it reads of the run is out of date when it arrives.
    store.afterRead = async (collection, document) => {
      if (!/heads/.test(collection)) return;
      const signal = AbortSignal.timeout(20_000);
      for await (const _ of quick.networks.runs.updates(run.id, { after: document.version, signal })) break;
    };
    void slow.networks.runs.stop(run.id).catch(() => {});
    expect((await quick.wait(run)).status).toBe("stopped");
  });

  test("leaves an ended run as it is", async () => {
    const { save, run, networks } = await boot();
    await save(drawn("a"));
    const ended = await run();
    expect(await networks.runs.stop(ended.id)).toEqual(ended);
    await refused(networks.runs.stop("nope"), "network_run_not_found");
  });

  test("cancelling a step's own run fails only that path", async () => {
    const { save, start, until, wait, engine } = await boot({ x: hanging() });
    await save(drawn("a", "x: a > b", "out: a > in"));
    const run = await until(await start(), ({ steps }) => steps[2]?.run_id);
    await engine.runs.cancel(run.steps[2].run_id);
    const ended = await wait(run);
    expect([ended.error.message, ended.outputs]).toEqual(['Step 3, of the link "x", was cancelled.', [{ n: 0 }]]);
    expect(trail(ended)).toBe("in a x out");
  });
});
