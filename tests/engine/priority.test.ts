import { expect, test } from "vitest";
import { echo, fail, flow, hold } from "./support/flows";
import { boot, onEachStore, statuses } from "./support/harness";

onEachStore((boot) => {
  test("higher goes first across runs and task types, and the older run wins a tie", async () => {
    const { start, wait, held, called } = await boot({ concurrency: 1 });
    const runs = [
      await start(flow([hold("busy")])),
      await start(flow([echo("low", {}, { priority: -1 }), echo("old")])),
      await start(flow([fail("new", { times: 0 }), fail("high", { times: 0 }, { priority: 2 })])),
      await start(flow([echo("sum", {}, { priority: 2 }), echo("urgent")]), { priority: 1 }),
    ];
    (await held("busy")).finish();
    await Promise.all(runs.map(wait));
    expect(called()).toEqual(["busy", "sum", "high", "urgent", "old", "new", "low"]);
  });

  test("the order holds for a backlog that is larger than a worker reads at once", async () => {
    const { definitions, runs, store } = await boot({ concurrency: 0 });
    const { id } = await definitions.create(flow([echo("a", "%inputs.priority%")]));
    const priorities = Array.from({ length: 400 }, (_, n) => (n * 37) % 400);
    const started = await Promise.all(
      priorities.map((priority) => runs.start({ workflow_def_id: id, priority, inputs: { priority } })),
    );
    const worker = await boot({ store, concurrency: 1 });
    await Promise.all(started.map(worker.wait));
    expect(worker.calls.map(({ payload }) => payload)).toEqual(priorities.toSorted((a, b) => b - a));
  });
});

test.each([
  [undefined, 16],
  [3, 3],
])("with concurrency %s, %d tasks run at once", async (concurrency, most) => {
  const { start, held, runs, calls } = await boot({ concurrency });
  const { id } = await start(flow(Array.from({ length: 20 }, (_, n) => hold(`t${n}`))));
  (await held(`t${most - 1}`)).finish();
  await held(`t${most}`);
  expect(statuses(await runs.get(id)).running.split(" ")).toHaveLength(most);
  expect(calls).toHaveLength(most + 1);
});
