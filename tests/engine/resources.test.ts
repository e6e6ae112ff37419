import { defineExecutor } from "@fredica/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { echo, fail, flow, hold, task } from "./support/flows";
import { handClock } from "./support/hand-clock";
import { expectFailure, onEachStore, record } from "./support/harness";

const using = (id, resources, more = {}) => flow([hold(id, {}, { resources, ...more })]);

/** USE notes how many tasks have each resource at once. */
function meter() {
  const [now, most] = [{}, {}];
  const executor = defineExecutor({
    type: "USE",
    async run({ names, ms = 1 }) {
      for (const name of names) {
        now[name] = (now[name] ?? 0) + 1;
        most[name] = Math.max(most[name] ?? 0, now[name]);
      }
      await new Promise((resolve) => setTimeout(resolve, ms));
      for (const name of names) now[name]--;
    },
  });
  return { most, executor };
}

onEachStore((boot, newStore) => {
  test("a capacity is filled and not passed, and a blocked task takes no worker", async () => {
    const { start, held, heard, run, wait, count } = await boot({ resources: { gpu: 2 }, concurrency: 3 });
    const started = await start(using("g", ["gpu"], { for_each: [1, 2, 3] }));
    const [first, second] = [await held("g[0]"), await held("g[1]")];
    expect(await heard("node.blocked", "g[2]")).toMatchObject({ resources: ["gpu"] });
    expect((await run(flow([echo("free")]))).status).toBe("completed");
    expect(count("g[2]")).toBe(0);
    first.finish();
    (await held("g[2]")).finish();
    second.finish();
    expect((await wait(started)).status).toBe("completed");
  });

  test("it is granted by priority and then by age, whichever process asked", async () => {
    const store = newStore();
    const [one, two] = [await boot({ store, only: ["HOLD"] }), await boot({ store, only: ["ECHO"] })];
    await one.start(using("holder", ["gpu"]));
    const holder = await one.held("holder");
    const started = [];
    for (const [id, priority] of Object.entries({ low: -1, old: 0, high: 5, young: 0 })) {
      started.push(await two.start(flow([echo(id, {}, { resources: ["gpu"] })]), { priority }));
      await two.heard("node.blocked", id);
    }
    holder.finish();
    await Promise.all(started.map(two.wait));
    expect(two.called()).toEqual(["high", "old", "young", "low"]);
  });

  test("names are templates, and one that cannot be made fails its node", async () => {
    const { start, held, heard, run } = await boot();
    const shop = (id, name) => start(using(id, ["account:%inputs.shop%"]), { inputs: { shop: name } });
    await Promise.all([shop("a", "x"), shop("b", "y")]);
    await Promise.all([held("a"), held("b")]);
    await shop("c", "x");
    expect((await heard("node.blocked", "c")).resources).toEqual(["account:x"]);
    expectFailure(await run(using("d", ["%inputs.shop%"])), "d", "template_unresolved");
    expectFailure(await run(using("e", ["%inputs.shop%"]), { inputs: { shop: {} } }), "e", "resource_invalid");
  });

  test("a task that waits for its account does not keep others from the GPU", async () => {
    const { start, held, heard } = await boot({ resources: { gpu: 2 } });
    for (const id of ["a1", "a2", "a3"]) await start(using(id, ["gpu", "account:a"]));
    await Promise.all([held("a1"), heard("node.blocked", "a3")]);
    await start(using("b1", ["gpu", "account:b"]));
    expect((await held("b1")).task.nodeId).toBe("b1");
  });

  test("a task that needs two is not starved by later ones that need one", async () => {
    const { start, held, heard, called, runs } = await boot();
    await start(using("b1", ["b"]));
    const b1 = await held("b1");
    const both = await start(using("both", ["a", "b"]));
    const lines = [];
    const nextLines = (async function* () {
      for await (const event of runs.events(both.id)) if (event.type === "node.blocked") yield event.resources;
    })();
    const blockedAgain = async () => lines.push((await nextLines.next()).value);
    await blockedAgain();

    // Each resource is taken by a later task while the other is busy, but only once.
    await start(using("a1", ["a"]));
    const a1 = await held("a1");
    b1.finish();
    await blockedAgain();
    await start(using("b2", ["b"]));
    const b2 = await held("b2");
    a1.finish();
    await blockedAgain();
    expect(lines).toEqual([["b"], ["a"], ["a", "b"]]);

    await start(using("a2", ["a"]));
    await heard("node.blocked", "a2");
    b2.finish();
    (await held("both")).finish();
    await held("a2");
    expect(called()).toEqual(["b1", "a1", "b2", "both", "a2"]);
    await nextLines.return();
  });

  test("tenants share what is declared, and nothing else", async () => {
    const { engine, held, heard } = await boot({ resources: { gpu: 1 } });
    for (const name of ["a", "b"]) {
      const { definitions, runs } = engine.forTenant(name);
      const nodes = [
        hold(`own-${name}`, {}, { resources: ["login"] }),
        hold(`gpu-${name}`, {}, { resources: ["gpu"] }),
      ];
      await runs.start({ workflow_def_id: (await definitions.create(flow(nodes))).id });
      await held(`own-${name}`);
    }
    expect((await heard("node.blocked", "gpu-b")).resources).toEqual(["gpu"]);
  });

  test("it is free between retries", async () => {
    const { start, heard, run } = await boot();
    await start(flow([fail("a", {}, { resources: ["gpu"], max_retries: 1, retry_delay_ms: 1e6 })]));
    await heard("node.retrying");
    expect((await run(flow([echo("b", {}, { resources: ["gpu"] })]))).status).toBe("completed");
  });

  test.each(["timeout", "cancel"])("a task that is winding down after a %s keeps it", async (cause) => {
    const { most, executor } = meter();
    const { start, heard, runs, wait } = await boot({ executors: [executor] });
    const use = (id, ms, more = {}) => flow([task(id, "USE", { names: ["gpu"], ms }, { resources: ["gpu"], ...more })]);
    const slow = await start(use("slow", 300, cause === "timeout" ? { timeout_ms: 20 } : {}));
    await heard("node.started", "slow");
    const next = await start(use("next", 1));
    if (cause === "cancel") await runs.cancel(slow.id);
    expect((await wait(next)).status).toBe("completed");
    expect(record(await wait(slow), "slow").status).toBe(cause === "cancel" ? "cancelled" : "failed");
    expect(most).toEqual({ gpu: 1 });
  });

  test("deleting a cancelled run does not free what its task is still using", async () => {
    const { most, executor } = meter();
    const { start, heard, runs, run } = await boot({ executors: [executor] });
    const use = (id, ms) => flow([task(id, "USE", { names: ["gpu"], ms }, { resources: ["gpu"] })]);
    const slow = await start(use("slow", 600));
    await heard("node.started", "slow");
    await runs.cancel(slow.id);
    await runs.delete(slow.id);
    expect((await run(use("next", 1))).status).toBe("completed");
    expect(most).toEqual({ gpu: 1 });
  });

  test("a cancel by a clock that was a year ahead does not hold the resource for that year", async () => {
    const clock = handClock("2031-05-01");
    const { start, held, runs, run } = await boot(clock.options);
    const holder = await start(using("holder", ["gpu"]));
    await held("holder");
    await runs.cancel(holder.id);
    clock.set("2030-05-01");
    expect((await run(flow([echo("next", {}, { resources: ["gpu"] })]))).status).toBe("completed");
  });

  test("a cancelled waiter leaves the line, and a stopped worker's share is freed", async () => {
    const store = newStore();
    const [one, two] = [await boot({ store, only: ["HOLD"] }), await boot({ store, only: ["ECHO"], leaseMs: 400 })];
    await one.start(using("holder", ["gpu"]));
    await one.held("holder");
    const [gone, kept] = [
      await two.start(flow([echo("gone", {}, { resources: ["gpu"] })])),
      await two.start(flow([echo("kept", {}, { resources: ["gpu"] })])),
    ];
    await two.heard("node.blocked", "kept");
    await two.runs.cancel(gone.id);
    await one.engine.stop({ graceMs: 0 });
    expect((await two.wait(kept)).status).toBe("completed");
    expect(two.called()).toEqual(["kept"]);
  });

  test("any mix of needs on three engines ends, and never passes a capacity", async () => {
    const store = newStore();
    const resources = { a: 1, b: 2, c: 3 };
    const { most, executor } = meter();
    const engines = [];
    for (let n = 0; n < 3; n++)
      engines.push(await boot({ store, resources, executors: [executor], concurrency: 4, leaseMs: 1e6 }));
    const use = task("use", "USE", { names: "%item%" }, { for_each: "%inputs.needs%", resources: ["%item%"] });
    const { id } = await engines[0].definitions.create(flow([use]));
    const needs = fc.array(fc.shuffledSubarray(["a", "b", "c", "d"]), { minLength: 1, maxLength: 8 });
    const requests = fc.sample(fc.record({ priority: fc.integer({ min: -2, max: 2 }), inputs: fc.record({ needs }) }), {
      seed: 7,
      numRuns: 30,
    });
    const ended = await Promise.all(
      requests.map(async (request, n) =>
        engines[n % 3].wait(await engines[n % 3].runs.start({ workflow_def_id: id, ...request })),
      ),
    );
    expect(new Set(ended.map(({ status }) => status))).toEqual(new Set(["completed"]));
    for (const [name, capacity] of Object.entries({ ...resources, d: 1 }))
      expect(most[name]).toBeLessThanOrEqual(capacity);
  });
});
