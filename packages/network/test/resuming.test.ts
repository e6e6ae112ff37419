import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { boot, calling, deferred, drawn, hanging, refused, trail } from "./harness";

const LINE = drawn("a", "out: a > in");
const node = (id) => ({ id, type: "TASK", task_type: "CALL", payload_tpl: { name: id, inputs: "%inputs%" } });

/** Fails this many times, and then gives its inputs back. */
function failing(times) {
  return (inputs, task) => {
    task.recordUsage({ cents: 1 });
    if (times-- > 0) throw new Error("The service is down.");
    return inputs;
  };
}

test("goes on from the failed node of the failed step, and pays for nothing twice", async () => {
  const { save, run, wait, networks, calls } = await boot({ dear: failing(0), flaky: failing(2) });
  const twoNodes = {
    nodes: [node("dear"), node("flaky")],
    edges: [{ source_node_id: "dear", target_node_id: "flaky" }],
  };
  await save(drawn("a", "early: a > in", "on: a > b", "late: b > in"), [
    calling("b", undefined, { ...twoNodes, output: "%context.flaky%" }),
  ]);
  const { id, status } = await run();
  expect([status, (await wait(await networks.runs.resume(id))).error.step]).toEqual(["failed", 6]);

  expect(await networks.runs.resume(id)).toMatchObject({ id, error: null });
  const ended = await wait({ id });
  expect(ended).toMatchObject({ status: "completed", outputs: [{ n: 0 }, { n: 0 }], usage: { cents: 4 } });
  expect(trail(ended)).toBe("in a early on b b b late");
  expect(ended.steps.flatMap(({ retry_of }) => retry_of ?? [])).toEqual([5, 6]);
  expect(calls.join(" ")).toBe("in a early on dear flaky flaky flaky late");
  expect(await networks.runs.resume(id)).toEqual(ended);
});

test("an entry that gets through only after a resume still gives the context, in another process", async () => {
  const store = new MemoryStore();
  const first = await boot({ in: failing(1) }, { store });
  await first.save(LINE);
  const { id } = await first.run();
  await first.networks.stop();
  await first.engine.stop();
  const { networks, wait } = await boot({ a: () => ({ m: 1 }) }, { store });
  expect(await wait(await networks.runs.resume(id))).toMatchObject({ context: { n: 0 }, outputs: [{ n: 0, m: 1 }] });
});

test("a run that met a limit gets as much again", async () => {
  const again = ({ n }) => (n < 4 ? { n: n + 1 } : {});
  const { save, run, wait, networks, calls } = await boot({ again }, { limits: { elementSteps: 3, steps: 7 } });
  await save(drawn("a", "again: a > a"));
  const { id, error } = await run();
  expect(error.code).toBe("network_run_step_limit");
  expect(await wait(await networks.runs.resume(id))).toMatchObject({ status: "completed", step_count: 11 });
  expect(calls).toHaveLength(11);
});

test("a stopped run is resumed once, within max_concurrent_runs, and the stop sent again leaves it running", async () => {
  const functions = { a: hanging() };
  const { save, start, wait, networks } = await boot(functions);
  const { runs } = networks;
  await save(LINE);
  const { id } = await start();
  await functions.a.begun;
  await refused(runs.resume(id), "run_not_ended");
  await runs.stop(id, { request_id: "stop" });
  const other = await start();
  await refused(runs.resume(id), "network_run_in_progress", other.id);
  await runs.stop(other.id);
  await refused(networks.forTenant("acme").runs.resume(id), "network_run_not_found");

  const answers = await Promise.allSettled(["x", "x", "y"].map((request_id) => runs.resume(id, { request_id })));
  expect(answers.map(({ value, reason }) => value?.status ?? reason.code)).toEqual([
    "running",
    "running",
    "run_not_ended",
  ]);
  expect((await runs.stop(id, { request_id: "stop" })).status).toBe("running");
  await refused(start(), "network_run_in_progress", id);
  await runs.stop(id);
  functions.a = () => ({ n: 1 });
  expect(await wait(await runs.resume(id))).toMatchObject({ status: "completed", outputs: [{ n: 1 }] });
});

test.each([1, 2])("a step's run that was resumed by hand is taken over, when it fails %i times", async (times) => {
  const { save, run, wait, networks, engine, calls } = await boot({ a: failing(times) });
  await save(LINE);
  const { id, steps } = await run();
  await engine.runs.wait((await engine.runs.resume(steps[1].run_id)).id);
  expect(await wait(await networks.runs.resume(id))).toMatchObject({
    status: "completed",
    usage: { cents: times + 1 },
  });
  expect(calls.filter((name) => name === "a")).toHaveLength(times + 1);
});

test("a step's run that was started again by hand, at a node, is taken over too", async () => {
  const { save, run, wait, networks, engine, calls } = await boot({ a: failing(1) });
  await save(LINE);
  const { id, steps } = await run();
  const { id: from_run_id, workflow_def_id, error } = await engine.runs.get(steps[1].run_id);
  await engine.runs.wait((await engine.runs.start({ workflow_def_id, from_run_id, start_node_id: error.node_id })).id);
  expect((await wait(await networks.runs.resume(id))).status).toBe("completed");
  expect(calls.filter((name) => name === "a")).toHaveLength(2);
});

test.each(["has ended", "is going"])(
  "a run that was resumed by hand up to a node, and %s, is finished",
  async (when) => {
    const gate = deferred();
    const once = failing(1);
    const flaky = (inputs, task) => once(inputs, task) && gate.promise;
    const { save, run, wait, until, networks, engine, calls } = await boot({ flaky });
    const nodes = [node("flaky"), node("last")];
    const edges = [{ source_node_id: "flaky", target_node_id: "last" }];
    await save(LINE, [calling("a", undefined, { nodes, edges, output: "%context.last%" })]);
    const { id, steps } = await run();
    const partial = await engine.runs.resume(steps[1].run_id, { target_node_id: "flaky" });
    if (when === "has ended") {
      gate.resolve({});
      await engine.runs.wait(partial.id);
    }
    await networks.runs.resume(id);
    await until({ id }, (now) => now.steps[2]?.run_id === partial.id);
    gate.resolve({});
    expect(await wait({ id })).toMatchObject({ status: "completed", outputs: [{ n: 0 }] });
    expect(calls.join(" ")).toBe("in flaky flaky last out");
  },
);

test("a step whose run was deleted is never started afresh", async () => {
  const { save, run, wait, networks, engine, calls } = await boot({ a: failing(1) });
  await save(LINE);
  const { id, steps } = await run();
  await engine.runs.delete(steps[1].run_id);
  for (const _twice of [1, 2]) {
    expect((await wait(await networks.runs.resume(id))).steps.at(-1).error.code).toBe("run_not_found");
  }
  expect(calls).toEqual(["in", "a"]);
});

test("a resume whose process goes at once is carried on by others, and its step runs once", async () => {
  const store = new MemoryStore();
  const functions = { a: failing(1) };
  const first = await boot(functions, { store });
  await first.save(LINE);
  const { id } = await first.run();
  await first.networks.runs.resume(id);
  await first.networks.stop();
  const others = await Promise.all([boot(functions, { store }), boot(functions, { store })]);
  expect(await others[0].wait({ id })).toMatchObject({ status: "completed", step_count: 4 });
  expect([first, ...others].flatMap(({ calls }) => calls).sort()).toEqual(["a", "a", "in", "out"]);
});
