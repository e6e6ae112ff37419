import { expect, test } from "vitest";
import { echo, flow, slot } from "./support/flows";
import { onEachStore, record, refused } from "./support/harness";
import { deferred } from "./support/tasks";

const change = (id, expected_version, value) => ({ collection: "notes", id, expected_version, value });

onEachStore((boot, newStore) => {
  test("documents are written all or none, listed in pages, and deleted", async () => {
    const { documents } = (await boot()).engine;
    expect(await documents.write([change("a", 0, { n: 1 }), change("b", 0, null)])).toBe(true);
    expect(await documents.write([change("a", 1, 2), change("b", 0, 2)])).toBe(false);
    expect(await documents.list("notes", { limit: 1 })).toEqual({
      items: [{ id: "a", version: 1, value: { n: 1 } }],
      next_cursor: "a",
    });
    expect(await documents.write([change("a", 1, undefined)])).toBe(true);
    expect(await documents.list("notes")).toEqual({ items: [{ id: "b", version: 1, value: null }], next_cursor: null });
    await refused(documents.write([change("b", 1, 1), change("b", 1, 2)]), "invalid_request", "twice");
  });

  test("a write that is sent again is stored once, even at the same moment", async () => {
    const { documents } = (await boot()).engine;
    const send = (value) => documents.write([change("a", 0, value)], { request_id: "r" });
    expect(await Promise.all([send(1), send(1)])).toEqual([true, true]);
    await refused(send(2), "idempotency_conflict");
  });

  test("documents are apart for each tenant and from the engine's own, and other engines hear of a change", async () => {
    const store = newStore();
    const [{ engine }, other] = [await boot({ store }), await boot({ store })];
    const heard = deferred();
    other.engine.forTenant("t").documents.onChange(heard.resolve);
    await engine.forTenant("t").documents.write([change("a", 0, 1)]);
    await heard.promise;
    expect((await other.engine.forTenant("t").documents.get("notes", "a")).value).toBe(1);
    expect(await engine.documents.get("notes", "a")).toBeUndefined();
    expect((await engine.documents.list("task_types")).items).toEqual([]);
  });

  test("pins outlive edits and deletions, and serve no other tenant or workflow", async () => {
    const { engine, definitions, runs, wait } = await boot();
    await definitions.create(flow([echo("a", { v: 1 })], "", { id: "child", output: "%context.a.v%" }));
    await definitions.create(flow([slot("s", "child")], "", { id: "top" }));
    const { pins } = await runs.pin("top");
    await definitions.update({ id: "child", expected_version: 1, nodes: [echo("a", { v: 2 })] });
    await definitions.delete("top");
    const run = await wait(await runs.start({ workflow_def_id: "top" }, { pins }));
    expect(run.context.s).toBe(1);
    expect(await runs.definitions(run.id)).toMatchObject({
      definition: { id: "top" },
      sub_workflows: [{ id: "child", version: 1 }],
    });
    await refused(runs.start({ workflow_def_id: "child" }, { pins }), "invalid_request", "pins");
    await refused(engine.forTenant("t").runs.start({ workflow_def_id: "top" }, { pins }), "invalid_request", "pins");
  });

  test("a run's summary and single nodes can be read alone, by its own tenant", async () => {
    const { run, runs, engine } = await boot();
    const ended = await run(flow([echo("each", { n: "%item%" }, { for_each: [1, 2] })]));
    expect(await runs.summary(ended.id)).toEqual((await runs.list()).items[0]);
    for (const path of ["each", "each[1]"]) expect(await runs.node(ended.id, path)).toEqual(record(ended, path));
    await refused(runs.node(ended.id, "each[2]"), "node_not_found");
    const stranger = engine.forTenant("t").runs;
    for (const call of [stranger.summary, stranger.definitions, stranger.node])
      await refused(call.call(stranger, ended.id, "each"), "run_not_found");
  });
});
