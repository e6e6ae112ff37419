import { describe, expect, test, vi } from "vitest";
import { createHandler } from "../src";
import { createClient } from "../src/client";
import { engineRoutes } from "../src/routes/engine-routes";
import { modelRoutes } from "../src/routes/model-routes";
import { collect, echoing, flow, refusal, startServer, task } from "./server";

const routes = Object.entries({ ...engineRoutes, ...modelRoutes });

test("every route asks first, and gives nothing when refused", async () => {
  const asked = [];
  const { get, post } = await startServer({ authorize: (_request, action, { call }) => !asked.push([call, action]) });
  for (const [, { name, method }] of routes) {
    expect(await refusal(method === "GET" ? get(name) : post(name, {}))).toEqual([403, "forbidden"]);
  }
  expect(await refusal(get("openapi.json"))).toEqual([403, "forbidden"]);
  expect(asked).toEqual([...routes.map(([call, { action }]) => [call, action]), ["openapi", "read"]]);
});

test("secrets and models need admin, whatever starts a run needs execute, and a reader changes nothing", () => {
  const callsOf = (wanted) => routes.filter(([, route]) => wanted(route)).map(([call]) => call);
  expect(callsOf(({ action }) => action === "admin")).toEqual(callsOf(({ name }) => /^(Secret|LlmModel)/.test(name)));
  expect(callsOf(({ action }) => action === "execute")).toEqual(
    expect.arrayContaining(
      ["start", "resume", "signal"]
        .map((name) => `runs.${name}`)
        .concat(["create", "update", "resume", "backfill"].map((name) => `schedules.${name}`)),
    ),
  );
  expect(callsOf(({ action, method }) => action === "read" && method === "POST")).toEqual([
    "definitions.validate",
    "account",
  ]);
});

test("the subject names what the call will act on", async () => {
  const subjects = [];
  const { client } = await startServer({ authorize: (_request, _action, subject) => !subjects.push(subject) });
  await Promise.allSettled([client.runs.start({ workflow_def_id: "w", material_id: "m", request_id: "r" })]);
  await Promise.allSettled([client.runs.signal({ run_id: "run", node_id: "n", value: 1 })]);
  await Promise.allSettled([client.definitions.fork("source", { id: "copy" })]);
  await Promise.allSettled([client.runs.list()]);
  expect(subjects[0]).toEqual({
    call: "runs.start",
    id: "w",
    fields: { workflow_def_id: "w", material_id: "m", request_id: "r" },
  });
  expect(subjects.map(({ id }) => id)).toEqual(["w", "run", "source", undefined]);
});

test.each([
  ["unauthenticated", 401],
  [undefined, 403],
  [{ tenant: undefined }, 500],
  [{ tenant: null }, 500],
  [{ tenant: "" }, 500],
  [{ tenant: 7 }, 500],
  [{ user: "ada" }, 500],
  ["ada", 500],
])("the verdict %j opens nothing", async (verdict, status) => {
  const { get, faults } = await startServer({ authorize: async () => verdict });
  expect((await get("WorkflowDefListRoute")).status).toBe(status);
  expect(faults).toHaveLength(status === 500 ? 1 : 0);
});

describe("a large body", () => {
  const large = JSON.stringify({ ...echoing(), description: "x".repeat(1_000_000) });
  async function send(authorize, isDeclared) {
    const { handler } = await startServer({ authorize });
    let read = 0;
    const pull = (stream) => {
      stream.enqueue(Buffer.from(large.slice(read, read + 10_000)));
      read += 10_000;
      if (read >= large.length) stream.close();
    };
    const headers = { "content-type": "application/json", ...(isDeclared && { "content-length": large.length }) };
    const body = new ReadableStream({ pull }, { highWaterMark: 0 });
    const init = { method: "POST", headers, body, duplex: "half" };
    return { status: (await handler(new Request("http://host/WorkflowDefValidateRoute", init))).status, read };
  }

  test.each([
    [() => false, 403],
    [(_request, _action, { id }) => (id === "other" ? true : "unauthenticated"), 401],
  ])("is left unread when %s", async (authorize, status) => {
    expect(await send(authorize, true)).toEqual({ status, read: 0 });
    expect(await send(authorize, false)).toEqual({ status, read: 70_000 });
  });

  test.each([
    [() => true, 200, 1],
    [(_request, _action, { id }) => id === "echo", 200, 2],
    [(_request, _action, { id }) => id !== "echo", 403, 2],
    [(_request, _action, { fields }) => fields.nodes.length === 1, 200, 2],
  ])("gets the verdict of a small one from %s", async (decide, status, calls) => {
    const authorize = vi.fn(decide);
    expect([(await send(authorize, true)).status, authorize.mock.calls.length]).toEqual([status, calls]);
  });
});

test("a caller who may not execute cannot change what a schedule runs", async () => {
  const { engine, client } = await startServer({ authorize: (_request, action) => action !== "execute" });
  const { definitions } = client;
  await definitions.create(echoing("child"));
  await definitions.create(flow("parent", { id: "slot", type: "SUB_WORKFLOW", sub_def_id: "child" }));
  await definitions.import({ file: echoing("free") });
  await engine.schedules.create({ workflow_def_id: "parent", cron: "0 0 1 1 *", timezone: "UTC" });

  const isForbidden = (pending) =>
    expect(pending).rejects.toMatchObject({ code: "forbidden", details: { action: "execute" } });
  for (const id of ["parent", "child"]) {
    await isForbidden(definitions.update({ ...echoing(id), expected_version: 1 }));
    await isForbidden(definitions.restore({ id, version: 1, expected_version: 1 }));
    await isForbidden(definitions.import({ file: JSON.stringify(echoing(id)), on_conflict: "replace" }));
    await isForbidden(definitions.delete(id));
  }
  await definitions.update({ ...echoing("parent"), expected_version: 1, draft: true });
  await isForbidden(definitions.update({ id: "parent", expected_version: 2 }));
  await isForbidden(definitions.update({ id: "child", expected_version: 1, name: "Out of the draft's slot" }));
  await engine.definitions.delete("child");
  await isForbidden(definitions.create(echoing("child")));
  expect((await definitions.update({ id: "free", expected_version: 1, name: "Free" })).version).toBe(2);

  const trusting = createHandler({ engine, authorize: () => true });
  const trusted = createClient({ baseUrl: "http://host", fetch: (url, init) => trusting(new Request(url, init)) });
  expect((await trusted.definitions.create(echoing("child"))).id).toBe("child");
});

describe("a tenant", async () => {
  async function twoTenants() {
    const server = await startServer({
      engine: { systemDefinitions: [flow("sys", task("a", "ECHO", "%inputs%"), task("b", "ECHO", "%context.a%"))] },
      authorize: (request) => ({ tenant: request.headers.get("x-tenant") }),
    });
    const [ada, bob] = ["ada", "bob"].map((name) =>
      createClient({ baseUrl: server.baseUrl, headers: { "x-tenant": name } }),
    );
    await ada.definitions.create(echoing("private"));
    const run = await ada.runs.wait(
      (await ada.runs.start({ workflow_def_id: "sys", inputs: { pay: 1 }, request_id: "same" })).id,
    );
    return { ...server, ada, bob, run };
  }
  const codeOf = (pending) =>
    pending.then(
      () => "allowed",
      ({ code }) => code,
    );

  test("lists only its own, and the system workflows", async () => {
    const { ada, bob, run } = await twoTenants();
    await ada.schedules.create({ workflow_def_id: "private", cron: "0 0 1 1 *", timezone: "UTC" });
    await ada.secrets.set("TOKEN", "a long secret");
    await ada.models.save({ id: "m", model: "gpt", provider: "openai", api_key: "sk-0123456789" });
    const counts = (client) =>
      Promise.all(
        ["definitions", "runs", "schedules", "secrets", "models"].map(
          async (name) => (await client[name].list()).items.length,
        ),
      );
    expect(await counts(ada)).toEqual([2, 1, 1, 2, 1]);
    expect(await counts(bob)).toEqual([1, 0, 0, 0, 0]);
    expect(await bob.runs.prune({ keep_last: 0 })).toEqual({ deleted: 0 });
    expect(await ada.runs.summary(run.id)).toMatchObject({ tenant_id: "ada" });
  });

  test("cannot reach another's run, by its id, its events or from_run_id", async () => {
    const { ada, bob, run } = await twoTenants();
    const rerun = { workflow_def_id: "sys", from_run_id: run.id, start_node_id: "b" };
    const attempts = [
      ...["get", "summary", "definitions", "wait", "cancel", "resume", "delete"].map((call) => bob.runs[call](run.id)),
      bob.runs.node(run.id, "a"),
      bob.runs.signal({ run_id: run.id, node_id: "a", value: 1 }),
      collect(bob.runs.events(run.id)),
      bob.runs.start(rerun),
    ];
    expect(await Promise.all(attempts.map(codeOf))).toEqual(attempts.map(() => "run_not_found"));
    expect((await ada.runs.wait((await ada.runs.start(rerun)).id)).context.b).toEqual({ pay: 1 });
  });

  test("cannot reach another's workflow, by its id, a schedule or a slot", async () => {
    const { ada, bob } = await twoTenants();
    const attempts = [
      ...["get", "versions", "export", "delete"].map((call) => bob.definitions[call]("private")),
      bob.definitions.update({ id: "private", expected_version: 1, name: "Mine" }),
      bob.runs.start({ workflow_def_id: "private" }),
      bob.schedules.create({ workflow_def_id: "private", cron: "0 0 1 1 *", timezone: "UTC" }),
    ];
    expect(await Promise.all(attempts.map(codeOf))).toEqual(attempts.map(() => "definition_not_found"));
    const outer = flow("outer", { id: "slot", type: "SUB_WORKFLOW", sub_def_id: "private" });
    await expect(bob.definitions.create(outer)).rejects.toMatchObject({
      details: { errors: [{ code: "unknown_sub_workflow" }] },
    });
    expect(await codeOf(ada.definitions.create(outer))).toBe("allowed");
  });

  test("does not get another's answer by using its request_id", async () => {
    const { bob, run } = await twoTenants();
    const own = await bob.runs.start({ workflow_def_id: "sys", inputs: { pay: 1 }, request_id: "same" });
    expect(own.id).not.toBe(run.id);
  });
});
