import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { deferred } from "./support/tasks";

const MIB = 1024 * 1024;

/** An engine whose `reads` are the size of each page that its store gave, and whether it went on from an earlier one. */
async function watchedEngine(run) {
  const memory = new MemoryStore();
  const reads = [];
  const open = async (onChange) => {
    const connection = await memory.open(onChange);
    const noted =
      (method) =>
      async (name, range, ...rest) => {
        const page = await connection[method](name, range, ...rest);
        reads.push({ size: JSON.stringify(page ?? null).length, goesOn: range?.after > 0 });
        return page;
      };
    return { ...connection, readRun: noted("readRun"), listDocuments: noted("listDocuments") };
  };
  const engine = new WorkflowEngine({
    store: { open },
    executors: [defineExecutor({ type: "T", effects: "none", run })],
  });
  await engine.start();
  onTestFinished(() => engine.stop());
  const node = { id: "each", type: "TASK", task_type: "T", for_each: "%inputs.items%", payload_tpl: "%item%" };
  await engine.definitions.create({ id: "w", name: "W", nodes: [node] });
  const start = async (items) => (await engine.runs.start({ workflow_def_id: "w", inputs: { items } })).id;
  return { engine, reads, start };
}

const largest = (reads) => Math.max(...reads.splice(0).map(({ size }) => size));

it("no reader holds a large page, whatever a run has logged or given, and none misses anything", async () => {
  const { engine, reads, start } = await watchedEngine(({ lines, result }, task) => {
    for (let line = 0; line < lines; line++) task.log("x".repeat(8000));
    return "y".repeat(result);
  });
  const item = fc.record({ lines: fc.constantFrom(0, 1, 40), result: fc.constantFrom(0, 1000, 300_000) });
  const isBounded = async (items) => {
    const id = await start(items);
    await engine.runs.wait(id);
    reads.length = 0;
    const seen = [];
    for await (const event of engine.runs.events(id)) seen.push(event);
    expect(seen.map(({ seq }) => seq - 1)).toEqual([...seen.keys()]);
    expect(seen.filter(({ type }) => type === "node.log")).toHaveLength(items.reduce((sum, it) => sum + it.lines, 0));
    expect(largest(reads)).toBeLessThan(0.15 * MIB);
    const { context } = await engine.runs.get(id);
    expect(context.each.map(({ length }) => length)).toEqual(items.map(({ result }) => result));
    expect(largest(reads)).toBeLessThan(MIB);
  };
  await fc.assert(fc.asyncProperty(fc.array(item, { maxLength: 30, size: "max" }), isBounded), {
    seed: 1,
    numRuns: 15,
  });
});

it("many readers of large runs load one at a time, and share it", async () => {
  const { engine, reads, start } = await watchedEngine(({ letter }) => letter.repeat(100_000));
  const ids = [await start(Array(30).fill({ letter: "a" })), await start(Array(30).fill({ letter: "b" }))];
  await Promise.all(ids.map((id) => engine.runs.wait(id)));
  const laterPages = async (readers) => {
    reads.length = 0;
    const records = await Promise.all(readers.map((id) => engine.runs.node(id, "each[7]")));
    expect(records.map(({ result }) => result[0])).toEqual(readers.map((id) => "ab"[ids.indexOf(id)]));
    return reads.filter(({ goesOn }) => goesOn).length;
  };
  expect(await laterPages(ids.flatMap((id) => Array(20).fill(id)))).toBe(await laterPages(ids));
});

it("a reader that has stalled keeps only the newest 16 MiB of live events", async () => {
  const [followed, emitted, ending] = [deferred(), deferred(), deferred()];
  const { engine, start } = await watchedEngine(async (_, task) => {
    await followed.promise;
    for (let index = 0; index < 40; index++) task.emit([index, "x".repeat(MIB)]);
    emitted.resolve();
    await ending.promise;
  });
  const kept = [];
  for await (const event of engine.runs.events(await start([{}]))) {
    followed.resolve();
    await emitted.promise;
    ending.resolve();
    if (event.type === "node.emitted") kept.push(...event.items.map(([index]) => index));
  }
  expect(kept).toEqual(Array.from({ length: 15 }, (_, index) => 25 + index));
});

it("a list of large schedules comes in shorter pages, and leaves none out", async () => {
  const { engine, reads } = await watchedEngine(() => {});
  const ids = [..."abcdefghij"];
  const inputs = { items: [], text: "x".repeat(1.5 * MIB) };
  for (const id of ids) await engine.schedules.create({ id, workflow_def_id: "w", cron: "0 0 1 1 *", inputs });
  const pages = [];
  for (let cursor; cursor !== null; ) {
    const page = await engine.schedules.list({ cursor });
    pages.push(page.items.map(({ id }) => id).join(""));
    cursor = page.next_cursor;
  }
  expect(pages).toEqual(["abc", "def", "ghi", "j"]);
  expect(largest(reads)).toBeLessThan(5 * MIB);
});
