import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { echo, fail, flow, hold, media, when } from "./support/flows";
import { boot, collect, onEachStore, record, refused } from "./support/harness";

const labels = (events) => events.map(({ type, node_id }) => (node_id ? `${type} ${node_id}` : type));

onEachStore((boot) => {
  test("stored events are numbered from 1, and are what listeners heard", async () => {
    const { run, runs, events } = await boot();
    const nodes = [fail("a", {}, { max_retries: 1, retry_delay_ms: 0 }), echo("ok"), echo("h")];
    const { id, created_at, completed_at } = await run(flow(nodes, "a>ok a!>h"));
    const stored = await collect(runs.events(id));
    expect(stored).toEqual(events);
    expect(stored).toMatchObject(stored.map((_, n) => ({ run_id: id, seq: n + 1 })));
    expect(labels(stored.filter(({ type }) => type !== "node.queued"))).toEqual([
      "run.started",
      "node.started a",
      "node.retrying a",
      "node.started a",
      "node.failed a",
      "node.skipped ok",
      "node.started h",
      "node.completed h",
      "run.completed",
    ]);
    expect([stored[0].at, stored.at(-1).at]).toEqual([created_at, completed_at]);
    expect(await collect(runs.events(id, { after: 3 }))).toEqual(stored.slice(3));
    expect(await collect(runs.events(id, { after: stored.length }))).toEqual([]);
  });

  test("an event comes after its commit", async () => {
    const { engine, run, store } = await boot();
    const reader = await boot({ store, concurrency: 0 });
    const seen = [];
    engine.on("event", ({ type, run_id, node_id }) => {
      if (type === "node.completed") seen.push(reader.runs.get(run_id).then((read) => record(read, node_id).status));
    });
    await run(media);
    expect(await Promise.all(seen)).toEqual(Array(6).fill("completed"));
  });

  test("the iterator gives stored events, then live ones, until the run ends; live ones are not stored", async () => {
    const { start, held, runs } = await boot();
    const { id } = await start(flow([hold("a")]));
    const call = await held("a");
    const seen = [];
    for await (const event of runs.events(id)) {
      seen.push(event);
      if (event.type === "node.started") call.task.progress(0.25, "a quarter");
      if (event.type === "node.progress") {
        expect(record(await runs.get(id), "a").progress).toBe(0.25);
        call.task.log("a line");
      }
      if (event.type === "node.log") {
        call.task.emit({ token: "last" });
        call.finish();
      }
    }
    expect(seen.slice(2)).toMatchObject([
      { type: "node.progress", node_id: "a", progress: 0.25, text: "a quarter" },
      { type: "node.log", message: "a line" },
      { type: "node.emitted", items: [{ token: "last" }] },
      { type: "node.completed" },
      { type: "run.completed" },
    ]);
    expect(await collect(runs.events(id))).toEqual(seen.filter(({ live }) => !live));
  });

  test("readers that join at any point lose and double nothing, over many pages", async () => {
    const { start, runs, heard, events } = await boot();
    const { id } = await start(flow([echo("a", {}, { for_each: "%inputs.xs%" })]), {
      inputs: { xs: Array(1200).fill(0) },
    });
    const early = collect(runs.events(id));
    await heard("node.completed", "a[600]");
    expect(await Promise.all([early, collect(runs.events(id))])).toEqual([events, events]);
    expect((await runs.get(id)).context.a).toHaveLength(1200);
  });
});

test("progress is throttled to its newest value, and nothing emitted is lost", async () => {
  const { start, wait, held, events } = await boot();
  const started = await start(flow([hold("a")]));
  const call = await held("a");
  const numbers = Array.from({ length: 5000 }, (_, n) => n + 1);
  for (const n of numbers) {
    call.task.progress(n / 5000);
    call.task.emit(n);
  }
  call.finish();
  await wait(started);
  const live = events.filter((event) => event.live);
  expect(live.length).toBeLessThan(50);
  expect(live.findLast(({ type }) => type === "node.progress").progress).toBe(1);
  expect(live.flatMap(({ items }) => items ?? [])).toEqual(numbers);
});

test("odd progress and an emit that is not JSON harm nothing", async () => {
  const { start, wait, held, events } = await boot();
  const started = await start(flow([hold("a")]));
  const call = await held("a");
  for (const fraction of [-1, Number.NaN, 50]) call.task.progress(fraction);
  call.task.emit(1n);
  call.finish();
  expect((await wait(started)).status).toBe("completed");
  expect(events.filter(({ live }) => live).map(({ progress }) => progress)).toEqual([0, 1]);
});

test("a listener that throws or rejects harms no run and no other listener", async () => {
  const { engine, run } = await boot();
  const [errors, later] = [[], []];
  engine.on("error", (error) => errors.push(error.message));
  engine.on("event", () => JSON.parse("{"));
  engine.on("event", async () => Promise.reject(new Error("rejected")));
  engine.on("event", runInNewContext("async () => { throw new Error('from another realm') }"));
  const off = engine.on("event", ({ type }) => later.push(type));
  expect((await run(flow([when("c", "true"), echo("a")], "c:true>a"))).status).toBe("completed");
  off();
  await run(flow([]));
  expect(later.filter((type) => type === "run.completed")).toHaveLength(1);
  expect(errors).toContain("rejected");
  expect(errors).toContain("from another realm");
});

test("a failed and a cancelled run end their streams with their own event", async () => {
  const { run, start, held, runs } = await boot();
  const failed = await run(flow([fail("a")]));
  expect((await collect(runs.events(failed.id))).at(-1)).toMatchObject({ type: "run.failed", error: failed.error });
  const { id } = await start(flow([hold("b")]));
  await held("b");
  const [events] = await Promise.all([collect(runs.events(id)), runs.cancel(id)]);
  expect(labels(events.slice(-2))).toEqual(["node.cancelled b", "run.cancelled"]);
});

test("a signal ends the stream, and wrong calls are refused", async () => {
  const { start, runs, engine } = await boot();
  const { id } = await start(flow([hold("a")]));
  await expect(collect(runs.events(id, { signal: AbortSignal.timeout(10) }))).rejects.toMatchObject({
    name: "TimeoutError",
  });
  await refused(collect(runs.events("nope")), "run_not_found");
  await refused(collect(runs.events(id, { after: "3" })), "invalid_request", "after");
  await refused(() => engine.on("run.completed", () => {}), "invalid_request", '"event"');
});
