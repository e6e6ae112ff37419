import { expect, test } from "vitest";
import { echo, fail, flow, hold, media, when } from "./support/flows";
import { collect, onEachStore, statuses } from "./support/harness";

onEachStore((boot) => {
  test("one starts, waits and reads events while another works", async () => {
    const worker = await boot();
    const client = await boot({ store: worker.store, concurrency: 0, only: [] });
    const started = await client.start(flow([hold("a"), echo("b", "%context.a%")], "a>b"));
    const following = Promise.all([client.wait(started), collect(client.runs.events(started.id))]);
    (await worker.held("a")).finish("far");
    const [ended, events] = await following;
    expect(ended.context.b).toBe("far");
    expect(events).toEqual([...client.events, ...worker.events]);
  });

  test("an engine takes only the task types that it has", async () => {
    const echoes = await boot({ only: ["ECHO"] });
    const fails = await boot({ store: echoes.store, only: ["FAIL"] });
    const nodes = [
      echo("a", { times: 1 }),
      fail("b", "%context.a%", { max_retries: 1, retry_delay_ms: 1 }),
      when("c", "true"),
      echo("d"),
    ];
    expect((await echoes.run(flow(nodes, "a>b b>c c:true>d"))).status).toBe("completed");
    expect([echoes.called(), fails.called()]).toEqual([
      ["a", "d"],
      ["b", "b"],
    ]);
  });

  test("what one has no room for, another takes, and their results meet once", async () => {
    const first = await boot({ concurrency: 1 });
    const second = await boot({ store: first.store, concurrency: 1 });
    const started = await first.start(
      flow([hold("a"), hold("b"), echo("z", ["%context.a%", "%context.b%"])], "a>z b>z"),
    );
    const [a, b] = await Promise.all([first.held("a"), second.held("b")]);
    a.finish(1);
    b.finish(2);
    expect((await second.wait(started)).context.z).toEqual([1, 2]);
    expect(first.count("z") + second.count("z")).toBe(1);
  });

  test("fail_fast aborts a task in another engine", async () => {
    const holder = await boot({ only: ["HOLD"] });
    const other = await boot({ store: holder.store, only: ["FAIL"] });
    const started = await holder.start(flow([hold("long"), fail("a")], "", { fail_fast: true }));
    expect(statuses(await other.wait(started))).toEqual({ cancelled: "long", failed: "a" });
    await expect.poll(() => holder.calls.every(({ task }) => task.signal.aborted), { timeout: 30_000 }).toBe(true);
  });

  test("three engines run each task of 60 runs exactly once", async () => {
    const first = await boot({ concurrency: 2 });
    const all = [
      first,
      await boot({ store: first.store, concurrency: 2 }),
      await boot({ store: first.store, concurrency: 2 }),
    ];
    const { id } = await first.definitions.create(media);
    const ended = await Promise.all(
      Array.from({ length: 60 }, async (_, n) =>
        all[(n + 1) % 3].wait(await all[n % 3].runs.start({ workflow_def_id: id })),
      ),
    );
    expect(ended.filter(({ status }) => status !== "completed")).toEqual([]);
    const keys = all.flatMap(({ calls }) => calls.map(({ task }) => task.idempotencyKey));
    expect([keys.length, new Set(keys).size]).toEqual([300, 300]);
  });
});
