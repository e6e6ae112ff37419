import { expect, test } from "vitest";
import { echo, fail, flow, hold, slot } from "./support/flows";
import { boot, collect, expectFailure, onEachStore, refused } from "./support/harness";

const systemDefinitions = [flow([hold("a")], "", { id: "shared" })];
const idsOf = async (page) => (await page).items.map(({ id }) => id);
const runAs = async ({ definitions, runs }, definition, request = {}) =>
  runs.wait((await runs.start({ workflow_def_id: (await definitions.create(definition)).id, ...request })).id);

test("two stores are two accounts, even for a tenant of the same name", async () => {
  const [one, other] = [await boot(), await boot()];
  expect(await one.engine.forTenant("ada").account()).not.toEqual(await other.engine.forTenant("ada").account());
});

onEachStore((boot) => {
  test("each has one account id of its own, however many ask at once", async () => {
    const { engine } = await boot();
    const askers = [engine.forTenant("ada"), engine.forTenant("ada"), engine.forTenant("bob"), engine];
    const [first, ...ids] = await Promise.all(askers.map(async (asker) => (await asker.account()).id));
    expect([first, new Set(ids).size]).toEqual([ids[0], 3]);
  });

  test("another's definition is simply not found", async () => {
    const { engine } = await boot({ systemDefinitions });
    const [ada, bob] = [engine.forTenant("ada"), engine.forTenant("bob")];
    await ada.definitions.create(flow([], "", { id: "hers" }));
    await engine.definitions.create(flow([], "", { id: "hosts" }));
    for (const [{ definitions, runs }, id] of [
      [bob, "hers"],
      [bob, "hosts"],
      [engine, "hers"],
    ]) {
      await refused(definitions.get(id), "definition_not_found");
      await refused(definitions.update({ id, expected_version: 1 }), "definition_not_found");
      await refused(definitions.delete(id), "definition_not_found");
      await refused(definitions.fork(id), "definition_not_found");
      await refused(runs.start({ workflow_def_id: id }), "definition_not_found");
      await refused(definitions.create(flow([slot("s", id)])), "invalid_definition", "does not exist");
    }
    expect(await idsOf(bob.definitions.list())).toEqual(["shared"]);
    expect(await idsOf(ada.definitions.list())).toEqual(["shared", "hers"]);
  });

  test("another's run is simply not found, while it runs and after", async () => {
    const { engine, held } = await boot({ systemDefinitions });
    const [ada, { runs }] = [engine.forTenant("ada"), engine.forTenant("bob")];
    const { id } = await ada.runs.start({ workflow_def_id: "shared", material_id: "m" });
    const tryAll = async () => {
      for (const call of ["get", "wait", "cancel", "resume", "delete"]) await refused(runs[call](id), "run_not_found");
      await refused(collect(runs.events(id)), "run_not_found");
      await refused(runs.start({ workflow_def_id: "shared", from_run_id: id }), "run_not_found");
      for (const query of [{}, { workflow_def_id: "shared" }, { material_id: "m" }])
        expect(await idsOf(runs.list(query))).toEqual([]);
    };
    const call = await held("a");
    await tryAll();
    call.finish();
    expect(await ada.runs.wait(id)).toMatchObject({ status: "completed", tenant_id: "ada" });
    await tryAll();
    expect(await idsOf(ada.runs.list())).toEqual([id]);
    expect(await idsOf(engine.runs.list())).toEqual([id]);
  });

  test("tenants may use the same ids, whatever their own names", async () => {
    const { engine } = await boot();
    for (const name of ["ada", "Ada", "system", "host", "ada/x", "null"]) {
      const tenant = engine.forTenant(name);
      await tenant.definitions.create(flow([], "", { id: "child", output: name }));
      expect((await runAs(tenant, flow([slot("s", "child")], "", { id: "parent" }))).context.s).toBe(name);
    }
    expect(await engine.forTenant("ada").definitions.delete("child")).toEqual({ referenced_by: ["parent"] });
    expect(await idsOf(engine.definitions.list())).toEqual([]);
  });
});

test("a tenant hears only its own events, live ones too", async () => {
  const { engine, held, events } = await boot({ systemDefinitions });
  const heard = { ada: [], bob: [] };
  for (const name of ["ada", "bob"]) engine.forTenant(name).on("event", (event) => heard[name].push(event));
  const { id } = await engine.forTenant("ada").runs.start({ workflow_def_id: "shared" });
  const call = await held("a");
  call.task.progress(0.5);
  call.finish();
  await engine.runs.wait(id);
  expect(heard).toEqual({ ada: events, bob: [] });
  expect(events.map(({ type }) => type)).toContain("node.progress");
});

test("lookups and executors are told the tenant", async () => {
  const { engine, calls } = await boot({
    materials: (id, { tenantId }) => ({ owner: `${tenantId}/${id}` }),
    secrets: (name, { tenantId }) => `${name}-of-${tenantId}`,
  });
  await runAs(engine.forTenant("ada"), flow([echo("a", ["%material.owner%", "%secrets.key%"])]), { material_id: "m" });
  expect(calls).toMatchObject([{ payload: ["ada/m", "key-of-ada"], task: { tenantId: "ada" } }]);
});

test("a secrets object serves the host's workflows for any tenant, and none that a tenant wrote", async () => {
  const read = echo("a", "%secrets.key%");
  const builtIn = flow([read, slot("s", "inner")], "", { id: "built-in" });
  const { engine, calls } = await boot({
    secrets: { key: "the host's key" },
    limits: { subWorkflowDepth: 2 },
    secretKey: "0123456789abcdefghijklmnopqrstuvwxyz",
    systemDefinitions: [builtIn, flow([], "", { id: "inner" })],
  });
  const ada = engine.forTenant("ada");
  await ada.definitions.create(flow([read], "", { id: "mine" }));
  const { nodes } = await ada.definitions.fork("built-in", { id: "fork" });
  await ada.definitions.update({
    id: "fork",
    expected_version: 1,
    nodes: [nodes[0], { ...nodes[1], sub_def_id: "mine" }],
  });
  const runFork = async () => ada.runs.wait((await ada.runs.start({ workflow_def_id: "fork" })).id);
  expectFailure(await runFork(), "s.a", "template_unresolved", "stored secrets");
  await runAs(ada, flow([slot("s", "built-in")]));
  await ada.secrets.set("key", "ada's own key");
  await runFork();
  expect(calls.map(({ payload }) => payload)).toEqual([
    "the host's key",
    "the host's key",
    "ada's own key",
    "ada's own key",
  ]);
});

test("a run that the host resumes stays its tenant's", async () => {
  const { engine, resume } = await boot();
  const failed = await runAs(engine.forTenant("ada"), flow([fail("a", { times: 1 })]));
  expect(await resume(failed)).toMatchObject({ status: "completed", tenant_id: "ada" });
});

test.each([[undefined], [null], [""], [7]])("forTenant(%j) is refused, and never means everyone", async (id) => {
  const { engine } = await boot();
  await refused(() => engine.forTenant(id), "invalid_request", "forTenant");
});
