import { expect, test } from "vitest";
import { ask, echo, fail, flow, merge, sleep } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

onEachStore((boot, newStore) => {
  async function pair() {
    const store = newStore();
    const worker = await boot({ store, paths: { cwd: "/worker" } });
    return { store, worker, mine: await boot({ store, owner: "me", queue: undefined, paths: { cwd: "/mine" } }) };
  }

  test("an owner's runs and all others are kept apart, through tasks and timers", async () => {
    const { worker, mine } = await pair();
    const definition = flow([echo("a"), sleep("nap", 20), echo("b")], "a>nap nap>b");
    const [own, other] = await Promise.all([mine.run(definition), worker.run(definition)]);
    expect(mine.calls.map(({ task }) => task.runId)).toEqual([own.id, own.id]);
    expect(worker.calls.map(({ task }) => task.runId)).toEqual([other.id, other.id]);
  });

  test("an answer through another engine is stored, and what follows is the owner's to render", async () => {
    const { store, worker, mine } = await pair();
    const { id } = await mine.start(flow([ask("ok"), merge("where", "%paths.cwd%")], "ok>where"));
    await mine.engine.stop();
    expect(await worker.runs.signal({ run_id: id, node_id: "ok", value: 1 })).toMatchObject({ status: "running" });

    const again = await boot({ store, owner: "me", queue: undefined, paths: { cwd: "/again" } });
    expect((await again.wait({ id })).context).toEqual({ ok: 1, where: "/again" });
  });

  test("a run that another engine resumes keeps its owner", async () => {
    const { worker, mine } = await pair();
    const resumed = await worker.resume(await mine.run(flow([fail("a", { times: 1 })])));
    expect([resumed.status, mine.called(), worker.called()]).toEqual(["completed", ["a", "a"], []]);
  });

  test("worksOn finds its run behind many that it leaves", async () => {
    const store = newStore();
    const client = await boot({ store, concurrency: 0 });
    const { id: workflow_def_id } = await client.definitions.create(
      flow([{ id: "a", type: "CONDITION", condition_expr: "true" }]),
    );
    await Promise.all(Array.from({ length: 200 }, () => client.runs.start({ workflow_def_id })));
    const last = await client.runs.start({ workflow_def_id });
    const picky = await boot({ store, worksOn: (id) => id === last.id });
    await picky.wait(last);
    expect((await client.runs.list({ status: "completed" })).items.map(({ id }) => id)).toEqual([last.id]);
  });
});

test("an owner cannot have a queue", async () => {
  const queue = { pollMs: 1, open() {} };
  await refused(boot({ owner: "me", queue }), "invalid_options", "owner or queue");
});
