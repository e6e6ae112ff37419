import { expect, test } from "vitest";
import { echo, fail, flow, hold } from "./support/flows";
import { boot, collect, onEachStore, refused } from "./support/harness";

const numberN = { input_schema: { type: "object", properties: { n: { type: "number" } } } };

onEachStore((boot) => {
  test("a run and its records have their fields, and read the same from the store", async () => {
    const { run, runs } = await boot();
    const before = Date.now() / 1000;
    const ended = await run(flow([echo("a", { n: "%inputs.n%" })], "", { id: "w" }), { inputs: { n: 1 } });
    expect(ended).toMatchObject({
      workflow_def_id: "w",
      workflow_def_ver: 1,
      material_id: null,
      status: "completed",
      inputs: { n: 1 },
      context: { a: { n: 1 } },
      output: null,
      error: null,
      target_node_id: null,
      start_node_id: null,
      from_run_id: null,
      total_nodes: 1,
      done_nodes: 1,
    });
    const [node] = ended.nodes;
    expect(node).toMatchObject({
      id: expect.any(String),
      node_def_id: "a",
      task_id: expect.any(String),
      status: "completed",
      attempts: 1,
      payload: { n: 1 },
      result: { n: 1 },
      error: null,
      progress: 1,
      inherited: false,
    });
    const times = [
      before,
      ended.created_at,
      node.created_at,
      node.started_at,
      node.completed_at,
      ended.completed_at,
      Date.now() / 1000,
    ];
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(await runs.get(ended.id)).toStrictEqual(ended);
    expect(await runs.wait(ended.id)).toStrictEqual(ended);
    expect(ended).toMatchObject((await runs.list()).items[0]);
  });

  test("inputs are checked before the run starts", async () => {
    const { run, runs } = await boot();
    await refused(run(flow([echo("a")], "", numberN), { inputs: { n: "x" } }), "invalid_inputs", /\bn\b/, "number");
    expect((await runs.list()).items).toEqual([]);
  });

  test("lists filter by definition, material and status, newest first, in pages", async () => {
    const { definitions, runs, wait } = await boot();
    await definitions.create(flow([fail("a", { times: "%inputs.times%" })], "", { id: "x" }));
    await definitions.create(flow([], "", { id: "y" }));
    const ids = [];
    for (const [workflow_def_id, material_id, times] of [
      ["x", "m1", 0],
      ["y", "m1", 0],
      ["x", "m2", 9],
      ["x", "m1", 9],
      ["y", null, 0],
    ]) {
      ids.push((await wait(await runs.start({ workflow_def_id, material_id, inputs: { times } }))).id);
    }
    const positions = (page) => page.items.map(({ id }) => ids.indexOf(id));
    expect(positions(await runs.list({ workflow_def_id: "x" }))).toEqual([3, 2, 0]);
    expect(positions(await runs.list({ material_id: "m1" }))).toEqual([3, 1, 0]);
    expect(positions(await runs.list({ status: "failed", material_id: "m1", workflow_def_id: "x" }))).toEqual([3]);

    const first = await runs.list({ limit: 2 });
    expect(positions(first)).toEqual([4, 3]);
    await runs.delete(ids[3]);
    await runs.start({ workflow_def_id: "y" });
    const rest = await runs.list({ limit: 3, cursor: first.next_cursor });
    expect([positions(rest), rest.next_cursor]).toEqual([[2, 1, 0], null]);
  });

  test("only an ended run can be deleted, and then nothing finds it", async () => {
    const { start, runs, run } = await boot();
    const { id } = await start(flow([hold("a")]));
    await refused(runs.delete(id), "run_not_ended", "cancel");
    await runs.cancel(id);
    await runs.delete(id);
    for (const call of ["get", "wait", "cancel", "resume", "delete"])
      await refused(runs[call](id), "run_not_found", id);
    expect(await collect(runs.events((await run(flow([]))).id))).toHaveLength(2);
  });
});

test("the schema's defaults fill the inputs, and the caller's object stays as it was", async () => {
  const { run } = await boot();
  const input_schema = {
    type: "object",
    required: ["lang"],
    properties: { lang: { default: "en" }, n: { default: 1 } },
  };
  const inputs = Object.freeze({ n: 0 });
  expect((await run(flow([], "", { input_schema }), { inputs })).inputs).toEqual({ lang: "en", n: 0 });
  expect((await run(flow([], "", { input_schema }))).inputs).toEqual({ lang: "en", n: 1 });
});

test("a start takes its inputs as they are when it is called", async () => {
  const { definitions, runs } = await boot();
  const { id } = await definitions.create(flow([]));
  const inputs = {};
  const starts = [1, 2].map((n) => runs.start({ workflow_def_id: id, inputs: Object.assign(inputs, { n }) }));
  expect((await Promise.all(starts)).map((run) => run.inputs.n)).toEqual([1, 2]);
});

test("the run keeps a snapshot of its material", async () => {
  const material = { title: "old" };
  const { start, wait, held, run } = await boot({ materials: (id) => (id === "m" ? material : undefined) });
  const started = await start(flow([hold("a"), echo("b", "%material.title%")], "a>b"), { material_id: "m" });
  material.title = "new";
  (await held("a")).finish();
  expect((await wait(started)).context.b).toBe("old");
  await refused(run(flow([]), { material_id: "gone" }), "material_not_found", "gone");
});

test("a material lookup that fails, or is not there, is named as the cause", async () => {
  const reader = flow([echo("a", "%material.title%")]);
  const failing = await boot({ materials: () => Promise.reject(new Error("connect ETIMEDOUT")) });
  await refused(failing.run(reader, { material_id: "m1" }), "material_unavailable", "m1", "ETIMEDOUT");
  expect((await (await boot()).run(reader, { material_id: "m1" })).error.message).toContain("`materials`");
});

test("a signal stops the waiting, not the run", async () => {
  const { start, runs, held, wait } = await boot();
  const started = await start(flow([hold("a")]));
  await expect(runs.wait(started.id, { signal: AbortSignal.abort("early") })).rejects.toBe("early");
  await expect(runs.wait(started.id, { signal: AbortSignal.timeout(5) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  (await held("a")).finish();
  expect((await wait(started)).status).toBe("completed");
});

test("a wrong request names the field and the fix", async () => {
  const { run, runs } = await boot();
  await refused(run(flow([]), { input: {} }), "invalid_request", '"inputs"');
  await refused(runs.start({ workflowDefId: "w" }), "invalid_request", "workflow_def_id");
  await refused(runs.start(), "invalid_request", "object");
  await refused(run(flow([]), { inputs: [1] }), "invalid_inputs", "object");
  await refused(run(flow([]), { inputs: { size: 1n } }), "invalid_inputs", "size", "BigInt");
  await refused(run(flow([]), { priority: "high" }), "invalid_request", "priority");
  await refused(runs.wait({ id: "x" }), "invalid_request", "id");
  await refused(runs.list({ status: "done" }), "invalid_request", "completed");
  await refused(runs.list({ cursor: "x" }), "invalid_request", "next_cursor");
});
