import { expect, test } from "vitest";
import { echo, fail, flow, hold, media, slot, when } from "./support/flows";
import { boot, onEachStore, record, refused, statuses } from "./support/harness";

const flaky = flow([echo("a", { n: 1 }), fail("b", { times: 1 }), echo("c", { n: "%context.a.n%" })], "a>b b>c");

onEachStore((boot) => {
  test("repeats nothing, and leaves the old run as it was", async () => {
    const { run, resume, called, runs } = await boot();
    const failed = await run(flaky);
    const ended = await resume(failed);
    expect(statuses(ended)).toEqual({ completed: "a b c" });
    expect(called()).toEqual(["a", "b", "b", "c"]);
    expect(ended).toMatchObject({ from_run_id: failed.id, total_nodes: 2, done_nodes: 2, context: { c: { n: 1 } } });
    expect(ended.nodes.map(({ inherited }) => inherited)).toEqual([true, false, false]);
    expect(await runs.get(failed.id)).toEqual(failed);
  });

  test("a double click resumes once, even through two engines", async () => {
    const { run, runs, store } = await boot();
    const other = await boot({ store, concurrency: 0 });
    const { id } = await run(flaky);
    const tries = await Promise.allSettled([runs.resume(id), runs.resume(id), other.runs.resume(id)]);
    const winners = tries.filter(({ status }) => status === "fulfilled");
    expect(winners).toHaveLength(1);
    expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["already_resumed", "already_resumed"]);
    await refused(runs.resume(id), "already_resumed", winners[0].value.id);
  });

  test("cancelled is not skipped: a node that was queued at the cancel runs", async () => {
    const { start, held, runs, wait, count } = await boot({ concurrency: 1 });
    const { id } = await start(flow([echo("a"), hold("busy", {}, { priority: 1 }), echo("b")], "a>busy a>b"));
    await held("busy");
    await refused(runs.resume(id), "run_not_ended", id);
    await runs.cancel(id);
    const resumed = await runs.resume(id);
    (await held("busy", 2)).finish();
    expect(statuses(await wait(resumed))).toEqual({ completed: "a busy b" });
    expect([count("a"), count("b")]).toEqual([1, 1]);
  });

  test("keeps the pinned versions, inputs and material, though all have changed or gone", async () => {
    let title = "old";
    const { run, resume, definitions } = await boot({ materials: () => ({ title }) });
    await definitions.create(flow([echo("t")], "", { id: "child", output: "old child" }));
    const nodes = [
      fail("a", { times: 1 }),
      slot("s", "child"),
      echo("z", ["%inputs.n%", "%material.title%", "%context.s%"]),
    ];
    const failed = await run(flow(nodes, "a>s s>z"), { inputs: { n: 1 }, material_id: "m" });
    title = "new";
    await definitions.update({ id: "child", expected_version: 1, output: "new child" });
    await definitions.delete(failed.workflow_def_id);
    expect(await resume(failed)).toMatchObject({
      workflow_def_ver: 1,
      material_id: "m",
      context: { z: [1, "old", "old child"] },
    });
  });
});

test("the idempotency key is the same through a chain of resumes, and retries start again", async () => {
  const { run, resume, calls } = await boot();
  const first = await run(flow([fail("a", { times: 5 }, { max_retries: 1, retry_delay_ms: 0 })]));
  expect((await resume(await resume(first))).status).toBe("completed");
  expect(calls).toHaveLength(6);
  expect(new Set(calls.map(({ task }) => task.idempotencyKey)).size).toBe(1);
});

test("skipped and handled records are kept", async () => {
  const { run, resume, count } = await boot();
  const nodes = [
    when("c", "false"),
    echo("no"),
    fail("a", { times: 1 }),
    fail("h", { times: 1, why: "%context.a.error.code%" }),
  ];
  const ended = await resume(await run(flow(nodes, "c:true>no a!>h")));
  expect(statuses(ended)).toEqual({ completed: "c h", skipped: "no", failed: "a" });
  expect(ended).toMatchObject({ status: "completed", total_nodes: 1, done_nodes: 1 });
  expect(count("a")).toBe(1);
});

test("the old target is dropped, and a new one may be given", async () => {
  const { run, resume, called } = await boot();
  const second = await resume(await run(media, { target_node_id: "download" }), { target_node_id: "extract" });
  expect(statuses(second)).toEqual({ completed: "download extract" });
  expect(await resume(second)).toMatchObject({ status: "completed", target_node_id: null, total_nodes: 4 });
  expect(called().sort()).toEqual(["burn", "download", "extract", "transcode", "transcribe"]);
});

test("a narrow target loses nothing that was done outside it", async () => {
  const { run, resume, called } = await boot();
  const nodes = [echo("done"), fail("a", { times: 1 }), fail("e", { times: "%item%" }, { for_each: "%inputs.xs%" })];
  const first = await run(flow(nodes), { inputs: { xs: [0, 1] } });
  const ended = await resume(await resume(first, { target_node_id: "a" }));
  expect(ended.status).toBe("completed");
  expect(called().slice(4)).toEqual(["a", "e[1]"]);
});

test("a refused resume does not use up the one resume", async () => {
  const { run, resume } = await boot();
  const failed = await run(flaky);
  await refused(resume(failed, { target_node_id: "nope" }), "invalid_request", "nope");
  expect((await resume(failed)).status).toBe("completed");
});

test("the start node is kept: what lies before it never runs", async () => {
  const { run, resume, called } = await boot();
  const ended = await resume(await run(flaky, { start_node_id: "b", context: { a: { n: 7 } } }));
  expect(ended).toMatchObject({ start_node_id: "b", context: { c: { n: 7 } } });
  expect(called()).toEqual(["b", "b", "c"]);
});

test("a failed slot goes on from inside", async () => {
  const { run, resume, definitions, called } = await boot();
  await definitions.create({ ...flaky, id: "child" });
  const ended = await resume(await run(flow([slot("s", "child", { output_mapping: { n: "%sub.c.n%" } })])));
  expect(called()).toEqual(["s.a", "s.b", "s.b", "s.c"]);
  expect(ended).toMatchObject({ total_nodes: 3, done_nodes: 3, context: { s: { n: 1 } } });
  expect(record(ended, "s.a").inherited).toBe(true);
});

test("resuming a completed run calls nothing", async () => {
  const { run, resume, calls } = await boot();
  const first = await run({ ...media, output: "%context.burn.video%" });
  expect(await resume(first)).toMatchObject({ status: "completed", output: "v.flv", context: first.context });
  expect(calls).toHaveLength(5);
});
