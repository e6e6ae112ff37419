import { FredicaError, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { describe, expect, test } from "vitest";
import { createHandler } from "../src";
import { echoing, flow, refusal, startEngine, startServer, task } from "./server";

describe("a query", () => {
  test("is typed by the call's schema, so that an id of digits stays text", async () => {
    const { engine, get } = await startServer();
    for (const id of ["007", "a b&c=d/你%"]) await engine.definitions.create(echoing(id));
    expect(await (await get("WorkflowDefGetRoute?id=007&version=1")).json()).toMatchObject({ id: "007", version: 1 });
    const odd = await get(`WorkflowDefGetRoute?${new URLSearchParams({ id: "a b&c=d/你%" })}`);
    expect(await odd.json()).toMatchObject({ id: "a b&c=d/你%" });
    expect((await (await get("WorkflowDefListRoute?limit=1")).json()).items).toHaveLength(1);
  });

  test("takes an empty value for an absent one", async () => {
    const response = await (await startServer()).get("WorkflowRunListRoute?status=&cursor=&limit=");
    expect(await response.json()).toEqual({ items: [], next_cursor: null });
  });

  test.each([
    ["WorkflowRunGetRoute?id=", /id is required/],
    ["WorkflowRunGetRoute", /id is required/],
    ["WorkflowRunGetRoute?id=a&id=b", /"id" twice/],
    ["WorkflowRunGetRoute?id=a&colour=red", /"colour" is not a field/],
    ["WorkflowRunListRoute?limit=ten", /limit must be a number/],
    ["WorkflowRunListRoute?stauts=failed", /Did you mean "status"/],
    ["WorkflowRunListRoute?__proto__=x", /__proto__/],
    ["WorkflowRunWaitRoute?id=a&until=later", /until must be/],
    ["WorkflowRunEventsRoute?id=a&after=-1", /after must be at least 0/],
  ])("%s is refused with its cause", async (path, cause) => {
    const response = await (await startServer()).get(path);
    expect(response.status).toBe(400);
    expect(await response.json()).toMatchObject({ error: "invalid_request", message: expect.stringMatching(cause) });
  });
});

describe("a body", () => {
  test("may start with a byte order mark, and name its charset", async () => {
    const { post } = await startServer();
    const headers = { "content-type": "Application/JSON; charset=utf-8" };
    const response = await post("WorkflowDefCreateRoute", `\ufeff${JSON.stringify(echoing("流程"))}`, headers);
    expect(await response.json()).toMatchObject({ id: "流程" });
  });

  test.each([
    ['{"name": hunter2-secret}', "invalid_json"],
    [Buffer.from([0x7b, 0x22, 0xc4, 0xe3, 0x22, 0x3a, 0x31, 0x7d]), "invalid_json"],
    ["[]", "invalid_request"],
    ["null", "invalid_request"],
    ["", "invalid_request"],
  ])("%s is refused, and not quoted", async (body, error) => {
    const response = await (await startServer()).post("SecretSetRoute", body);
    const text = await response.text();
    expect([response.status, JSON.parse(text).error]).toEqual([400, error]);
    expect(text).not.toContain("hunter2");
  });

  test("that nests too deeply is refused by the engine's limit", async () => {
    const { engine, post } = await startServer();
    await engine.definitions.create(echoing());
    const body = `{"workflow_def_id":"echo","inputs":{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`;
    expect(await refusal(post("WorkflowRunStartRoute", body))).toEqual([413, "limit_exceeded"]);
  });

  test("may have exactly maxBodyBytes, whether or not it declares its length", async () => {
    const { post } = await startServer({ maxBodyBytes: 1000 });
    const padded = (size) => JSON.stringify(echoing()).padEnd(size);
    for (const send of [(text) => text, (text) => new Blob([text]).stream()]) {
      expect((await post("WorkflowDefValidateRoute", send(padded(1000)))).status).toBe(200);
      expect(await refusal(post("WorkflowDefValidateRoute", send(padded(1001))))).toEqual([413, "body_too_large"]);
    }
  });

  test("that never ends is read no further than the limit", async () => {
    const { handler } = await startServer({ maxBodyBytes: 10_000 });
    let sent = 0;
    const body = new ReadableStream({ pull: (stream) => stream.enqueue(Buffer.alloc(1000, ++sent)) });
    const init = { method: "POST", headers: { "content-type": "application/json" }, body, duplex: "half" };
    expect(await refusal(handler(new Request("http://host/WorkflowDefCreateRoute", init)))).toEqual([
      413,
      "body_too_large",
    ]);
    expect(sent).toBeLessThan(15);
  });

  test("cannot choose a run's pinned versions", async () => {
    const { engine, post } = await startServer();
    await engine.definitions.create(echoing());
    const body = { workflow_def_id: "echo", pins: await engine.runs.pin("echo") };
    expect(await refusal(post("WorkflowRunStartRoute", body))).toEqual([400, "invalid_request"]);
  });
});

describe("what a page on another site can send with a visitor's cookie", () => {
  test.each([
    "text/plain",
    "text/plain; application/json",
    "application/x-www-form-urlencoded",
    "multipart/form-data; boundary=application/json",
    undefined,
  ])("a POST of %s changes nothing", async (type) => {
    const { engine, baseUrl } = await startServer();
    const init = {
      method: "POST",
      headers: type && { "content-type": type },
      body: Buffer.from(JSON.stringify(echoing())),
    };
    expect(await refusal(fetch(`${baseUrl}/WorkflowDefCreateRoute`, init))).toEqual([415, "unsupported_media_type"]);
    expect((await engine.definitions.list()).items).toEqual([]);
  });

  test("a GET cannot write, and a preflight grants nothing", async () => {
    const { get, baseUrl } = await startServer();
    const link = await get("WorkflowDefDeleteRoute?id=echo");
    expect([link.status, link.headers.get("allow")]).toEqual([405, "POST"]);
    const preflight = await fetch(`${baseUrl}/WorkflowDefDeleteRoute`, {
      method: "OPTIONS",
      headers: { origin: "https://other.example" },
    });
    expect([preflight.status, preflight.headers.get("access-control-allow-origin")]).toEqual([405, null]);
  });

  test("answers are neither cached nor sniffed", async () => {
    const { headers } = await (await startServer()).get("WorkflowDefListRoute");
    expect(Object.fromEntries(headers)).toMatchObject({
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
    });
  });
});

describe("a failure", () => {
  test("has the status of its code", async () => {
    const { engine, get, post } = await startServer({ engine: { systemDefinitions: [echoing("sys")] } });
    await engine.definitions.create(flow("gated", task("a", "GATE")));
    const { id } = await engine.runs.start({ workflow_def_id: "gated", request_id: "used" });
    for (const [pending, ...expected] of [
      [post("WorkflowDefCreateRoute", flow("bad", task("a", "NOPE"))), 400, "invalid_definition"],
      [post("WorkflowDefDeleteRoute", { id: "sys" }), 403, "definition_read_only"],
      [get("WorkflowDefGetRoute?id=none"), 404, "definition_not_found"],
      [get("WorkflowRunWaitRoute?id=none"), 404, "run_not_found"],
      [get("NoSuchRoute"), 404, "route_not_found"],
      [get("constructor"), 404, "route_not_found"],
      [post("WorkflowDefCreateRoute", echoing("gated")), 409, "definition_exists"],
      [post("WorkflowDefUpdateRoute", { id: "gated", expected_version: 9 }), 409, "version_conflict"],
      [post("WorkflowRunStartRoute", { workflow_def_id: "sys", request_id: "used" }), 409, "idempotency_conflict"],
      [post("WorkflowRunDeleteRoute", { id }), 409, "run_not_ended"],
    ]) {
      expect(await refusal(pending)).toEqual(expected);
    }
    await engine.stop({ graceMs: 0 });
    expect(await refusal(get("WorkflowRunListRoute"))).toEqual([503, "engine_stopped"]);
  });

  test.each(["store_unavailable", "queue_unavailable"])("%s does not say where the service is", async (code) => {
    const fault = new FredicaError(code, "Cannot open /srv/private", { path: "/srv/private" });
    const { faults, get } = await startServer({ authorize: () => Promise.reject(fault) });
    const response = await get("WorkflowDefListRoute");
    expect([response.status, faults]).toEqual([503, [fault]]);
    expect(await response.text()).not.toContain("/srv");
  });

  test("in the host's own code is reported to the host, and not to the caller", async () => {
    const fault = new Error("password authentication failed at 10.0.0.5");
    const fail = () => Promise.reject(fault);
    const { engine, faults, get, post } = await startServer({
      engine: { materials: fail },
      authorize: (_request, action) => (action === "read" ? fail() : true),
    });
    await engine.definitions.create(echoing());
    const answers = [
      await get("WorkflowDefListRoute"),
      await post("WorkflowRunStartRoute", { workflow_def_id: "echo", material_id: "m" }),
    ];
    expect(answers.map(({ status }) => status)).toEqual([500, 503]);
    for (const answer of answers) {
      const body = await answer.json();
      expect(Object.keys(body)).toEqual(["error", "message", "details"]);
      expect(JSON.stringify(body)).not.toMatch(/10\.0\.0\.5|\.ts:/);
    }
    expect(faults).toEqual([fault, expect.objectContaining({ cause: fault })]);
  });

  test("before the engine has started is a 503", async () => {
    const handler = createHandler({ engine: new WorkflowEngine({ store: new MemoryStore() }), authorize: () => true });
    expect(await refusal(handler(new Request("http://host/WorkflowRunListRoute")))).toEqual([
      503,
      "engine_not_started",
    ]);
  });
});

test("a handler cannot be made without authorize, or with a misspelt option", async () => {
  const { engine } = await startEngine();
  expect(() => createHandler({ engine })).toThrow(/who may do what[\s\S]*authorize/);
  expect(() => createHandler({ engine, authorize: () => true, maxBody: 1 })).toThrow(FredicaError);
});
