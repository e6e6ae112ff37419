import { expect, test } from "vitest";
import { echo, fail, flow, hold, media, merge, port, when } from "./support/flows";
import { boot, onEachStore, record, statuses } from "./support/harness";

onEachStore((boot) => {
  test("parallel branches meet once", async () => {
    const { run, count } = await boot();
    const ended = await run(media);
    expect(statuses(ended)).toEqual({ completed: "download transcode extract transcribe both burn" });
    expect(ended).toMatchObject({ status: "completed", total_nodes: 6 });
    expect(ended.context.burn).toEqual({ video: "v.flv" });
    expect(ended.context.both).toEqual({});
    expect(count("burn")).toBe(1);
  });

  test("branches of unequal length meet at a TASK", async () => {
    const { start, wait, held, heard, count, runs } = await boot();
    const nodes = [echo("s"), echo("a"), hold("b"), echo("c", { n: 1 }), echo("z", { n: "%context.c.n%" })];
    const started = await start(flow(nodes, "s>a a>z s>b b>c c>z"));
    await heard("node.completed", "a");
    expect(statuses(await runs.get(started.id))).toEqual({ completed: "s a", running: "b" });
    (await held("b")).finish();
    expect((await wait(started)).context.z).toEqual({ n: 1 });
    expect(count("z")).toBe(1);
  });

  test("a MERGE after a CONDITION", async () => {
    const { run } = await boot();
    const either = merge("m", { v: "%context.a.v ?? context.b.v%" });
    const ended = await run(
      flow([when("c", "false"), echo("a", { v: 1 }), echo("b", { v: 2 }), either], "c:true>a c:false>b a>m b>m"),
    );
    expect(statuses(ended)).toEqual({ completed: "c b m", skipped: "a" });
    expect(ended.context).toEqual({ c: { keys: ["false"] }, b: { v: 2 }, m: { v: 2 } });
  });

  test("a node on both branches waits for the one that was taken", async () => {
    const { start, wait, held } = await boot();
    const nodes = [when("c", "true"), hold("a"), echo("m", { d: "%context.a.d ?? 0%" })];
    const started = await start(flow(nodes, "c:true>a a>m c:false>m"));
    (await held("a")).finish({ d: 60 });
    const ended = await wait(started);
    expect(statuses(ended)).toEqual({ completed: "c a m" });
    expect(ended.context.m).toEqual({ d: 60 });
  });

  test("data alone does not pass a gate", async () => {
    const { run } = await boot();
    const draft = echo("draft", { text: "hi" }, { outputs: [port("text", "string")] });
    const send = echo("send", {}, { inputs: [port("body", "string")] });
    const ended = await run(flow([draft, when("ok", "false"), send], "draft>ok ok:true>send draft.text>send.body"));
    expect(statuses(ended)).toEqual({ completed: "draft ok", skipped: "send" });
  });

  test('"all" and "any" round a branch', async () => {
    const { run } = await boot();
    const nodes = [echo("s"), when("ok", "false"), echo("x", {}, { join: "all" }), echo("y", {}, { join: "any" })];
    const ended = await run(flow(nodes, "s>ok ok:true>x s>x ok:true>y s>y"));
    expect(statuses(ended)).toEqual({ completed: "s ok y", skipped: "x" });
  });

  test("a workflow with no nodes completes at once", async () => {
    const { run } = await boot();
    expect(await run(flow([], "", { output: "%inputs.n%" }), { inputs: { n: 1 } })).toMatchObject({
      status: "completed",
      total_nodes: 0,
      output: 1,
    });
  });
});

test("a node waits for an edge with handles, though it does not decide", async () => {
  const { start, wait, held, heard, runs } = await boot();
  const started = await start(flow([hold("data"), echo("go"), echo("z")], "go>z data.v>z.v"));
  await heard("node.completed", "go");
  expect(record(await runs.get(started.id), "z")).toBeUndefined();
  (await held("data")).finish({ v: 1 });
  expect((await wait(started)).context.z).toEqual({ v: 1 });
});

test('a dead edge with handles does not skip a join of "all"', async () => {
  const { run } = await boot();
  const nodes = [when("c", "false"), echo("a", { v: 1 }), echo("go"), echo("z", { v: 0 }, { join: "all" })];
  expect((await run(flow(nodes, "c:true>a a.v>z.v go>z"))).context.z).toEqual({ v: 0 });
});

test("edges with handles decide when there is no other", async () => {
  const { run } = await boot();
  const ended = await run(flow([when("c", "false"), echo("a", { v: 1 }), echo("z")], "c:true>a a.v>z.v"));
  expect(statuses(ended)).toEqual({ completed: "c", skipped: "a z" });
});

test("a join with an edge that is never decided is not reached, even if another is dead", async () => {
  const { run } = await boot();
  const nodes = [when("c", "false"), fail("a"), echo("all", {}, { join: "all" }), echo("any", {}, { join: "any" })];
  const ended = await run(flow(nodes, "c:true>all a>all c:false>any a>any"));
  expect(statuses(ended)).toEqual({ completed: "c", failed: "a" });
});

test("a skip travels down a chain of 10,000 nodes, and so does a run of merges", async () => {
  const { run } = await boot();
  const nodes = Array.from({ length: 10_000 }, (_, n) => merge(`m${n}`));
  const chain = nodes.slice(1).map(({ id }, n) => `m${n}>${id}`);
  const definition = flow([when("c", "inputs.go"), ...nodes], `c:true>m0 ${chain.join(" ")}`);
  expect(record(await run(definition, { inputs: { go: false } }), "m9999").status).toBe("skipped");
  expect(record(await run(definition, { inputs: { go: true } }), "m9999").status).toBe("completed");
});

test("nodes may be named as Object's own members, or as numbers", async () => {
  const { run } = await boot();
  const ids = ["__proto__", "constructor", "toString", "0", "1e3", "-"];
  const reader = echo(
    "z",
    Array.from(ids, (id) => `%context.${id}.id%`),
  );
  const check = when("c", 'ctx["__proto__"].id === "__proto__" && ctx.constructor.id === "constructor"');
  const wiring = `${ids.map((id) => `${id}>c`).join(" ")} c:true>z`;
  const ended = await run(flow([...ids.map((id) => echo(id, { id })), check, reader], wiring));
  expect(ended.context.z).toEqual(ids);
  expect(Object.keys(ended.context).sort()).toEqual([...ids, "c", "z"].sort());
});
