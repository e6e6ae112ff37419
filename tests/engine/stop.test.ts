import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { echo, flow, hold, when } from "./support/flows";
import { boot, collect, expectFailure, onEachStore, refused, statuses } from "./support/harness";

onEachStore((boot) => {
  test("running tasks commit, no new one starts, and the next engine carries on", async () => {
    const first = await boot();
    const started = await first.start(flow([hold("a"), echo("b", "%context.a%")], "a>b"));
    const call = await first.held("a");
    const stopping = first.engine.stop();
    call.finish("kept");
    await stopping;
    expect([first.called(), call.task.signal.aborted]).toEqual([["a"], false]);
    const second = await boot({ store: first.store });
    expect((await second.wait(started)).context.b).toBe("kept");
    expect(second.called()).toEqual(["b"]);
  });

  test.each(["none", "repeatable"])('an aborted "%s" task runs again, using no retry', async (effects) => {
    const first = await boot({ effects });
    const started = await first.start(flow([hold("a")]));
    const before = await first.held("a");
    await first.engine.stop({ graceMs: 5 });
    expect(before.task.signal.aborted).toBe(true);
    const second = await boot({ store: first.store, effects });
    const after = await second.held("a");
    expect(after.task).toMatchObject({ attempt: 2, idempotencyKey: before.task.idempotencyKey });
    after.finish();
    expect((await second.wait(started)).status).toBe("completed");
  });

  test('an aborted "once" task is a failed attempt, repeated only if it has a retry', async () => {
    const first = await boot();
    const started = await first.start(flow([hold("a"), hold("b", {}, { max_retries: 1, retry_delay_ms: 0 })]));
    await first.held("b");
    await first.engine.stop({ graceMs: 0 });
    const second = await boot({ store: first.store });
    (await second.held("b")).finish();
    const ended = await second.wait(started);
    expect(statuses(ended)).toEqual({ failed: "a", completed: "b" });
    expectFailure(ended, "a", "task_interrupted", "resume");
    expect(second.called()).toEqual(["b"]);
  });

  test("pending waits and streams are rejected, and so is every later call", async () => {
    const { start, runs, definitions, engine } = await boot({ concurrency: 0 });
    const { id } = await start(flow([echo("a")]));
    const pending = [refused(runs.wait(id), "engine_stopped"), refused(collect(runs.events(id)), "engine_stopped")];
    await Promise.all([engine.stop(), engine.stop(), ...pending]);
    await refused(runs.get(id), "engine_stopped");
    await refused(definitions.list(), "engine_stopped");
    await refused(engine.start(), "engine_stopped");
  });

  test("starts that race a stop are either stored or refused", async () => {
    const { definitions, runs, engine, store } = await boot();
    const { id } = await definitions.create(flow([echo("a")]));
    const starts = [];
    let stopping: Promise<void> | undefined;
    for (let n = 0; n < 20; n++) {
      starts.push(
        runs.start({ workflow_def_id: id }).then(
          (run) => run.id,
          ({ code }) => code,
        ),
      );
      if (n === 5) stopping = engine.stop();
      await new Promise(setImmediate);
    }
    await stopping;
    const accepted = (await Promise.all(starts)).filter((answer) => answer !== "engine_stopped");
    const next = await boot({ store });
    expect((await next.runs.list()).items.map((run) => run.id).sort()).toEqual(accepted.sort());
    for (const id of accepted) expect((await next.wait({ id })).status).toBe("completed");
  });

  test("a run that starts in the same moment as the engine runs once", async () => {
    const { definitions, store } = await boot({ concurrency: 0 });
    const { id } = await definitions.create(flow([echo("a")]));
    let calls = 0;
    const engine = new WorkflowEngine({ store, executors: [defineExecutor({ type: "ECHO", run: () => ++calls })] });
    const [, , started] = await Promise.all([
      engine.start(),
      engine.start(),
      engine.runs.start({ workflow_def_id: id }),
    ]);
    await engine.runs.wait(started.id);
    await engine.stop();
    expect(calls).toBe(1);
  });
});

test("a wait resolves if its run ends within the grace period", async () => {
  const { start, held, wait, engine } = await boot();
  const started = await start(flow([hold("a")]));
  const call = await held("a");
  const both = Promise.all([wait(started), engine.stop()]);
  call.finish();
  expect((await both)[0].status).toBe("completed");
});

test("neither a deaf executor nor an endless condition can hang a stop", async () => {
  const { start, held, engine, store } = await boot({ limits: { conditionMs: 600_000 } });
  const { id } = await start(flow([hold("a", { deaf: true }), when("c", "(() => { for (;;); })()")]));
  const call = await held("a");
  await engine.stop({ graceMs: 10 });
  call.task.log("still here");
  call.finish();
  expectFailure(await (await boot({ store, concurrency: 0 })).runs.get(id), "a", "task_interrupted");
});

test("a second stop with less grace, as on a second Ctrl-C, cuts the first short", async () => {
  const { start, held, engine } = await boot();
  await start(flow([hold("a")]));
  const call = await held("a");
  await Promise.all([engine.stop({ graceMs: 600_000 }), engine.stop({ graceMs: 0 })]);
  expect(call.task.signal.aborted).toBe(true);
});

test("an engine can be stopped before or while it starts, and says when it has not been started", async () => {
  const idle = new WorkflowEngine({ store: new MemoryStore() });
  await refused(idle.runs.list(), "engine_not_started", "engine.start()");
  await idle.stop();
  const starting = new WorkflowEngine({ store: new MemoryStore() });
  await Promise.all([starting.start(), starting.stop()]);
  await refused(starting.runs.list(), "engine_stopped");
});

test.each([
  ["once", ["a", "b"]],
  ["repeatable", []],
])('cutShort names the "%s" tasks that a stop or a cancel ended, after a resume too', async (effects, named) => {
  const executors = [defineExecutor({ type: "REPORT", run: (_, task) => task.cutShort() })];
  const nodes = [hold("a", {}, { max_retries: 1, retry_delay_ms: 0 }), hold("b"), echo("c")];
  const first = await boot({ effects, executors });
  const started = await first.start(flow([...nodes, { id: "z", type: "TASK", task_type: "REPORT" }], "a>b b>c c>z"));
  await first.held("a");
  await first.engine.stop({ graceMs: 0 });
  const second = await boot({ store: first.store, effects, executors });
  (await second.held("a")).finish();
  await second.held("b");
  await second.engine.runs.cancel(started.id);
  await second.engine.stop({ graceMs: 0 });
  const third = await boot({ store: first.store, effects, executors });
  const resumed = await third.engine.runs.resume(started.id);
  (await third.held("b")).finish();
  expect((await third.wait(resumed)).context.z).toEqual(named);
});
