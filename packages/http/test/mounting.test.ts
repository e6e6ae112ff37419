import { gzipSync } from "node:zlib";
import { getRequestListener } from "@hono/node-server";
import express from "express";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { cors } from "hono/cors";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createHandler, nodeRequestOf, toNodeListener } from "../src";
import { createClient } from "../src/client";
import { flow, listen, refusal, startEngine, task } from "./server";

const PREFIX = "/v2/工作流/WorkflowRunGetRoute";
const PATH = encodeURI(PREFIX);
const served = (fetch) => getRequestListener(fetch, { overrideGlobalObjects: false });
const inExpress =
  (...before) =>
  (handler) =>
    express().use(PATH, ...before, toNodeListener(handler));
const own = [Request, Response];
const limit = "1mb";

/** What Next.js does with a catch-all route.ts that has `export { handler as GET, handler as POST }`. */
function inNext(handler) {
  const route = { GET: handler, POST: handler };
  return served((request) => {
    const url = new URL(request.url);
    const params = Promise.resolve({ route: url.pathname.split("/").slice(4) });
    // As with its `trailingSlash` setting.
    url.pathname += "/";
    const { method, headers, body, signal } = request;
    return route[method](new Request(url, { method, headers, body, signal, duplex: "half" }), { params });
  });
}

const hosts = {
  "node:http": toNodeListener,
  "Hono, by mount": (handler) => served(new Hono().mount(PREFIX, handler).fetch),
  "Hono, by a wildcard": (handler) => served(new Hono().all(`${PREFIX}/*`, ({ req }) => handler(req.raw)).fetch),
  Express: inExpress(),
  "Express after express.json()": inExpress(express.json({ limit })),
  "Express after express.urlencoded()": inExpress(express.urlencoded()),
  "Express after express.raw()": inExpress(express.raw({ type: "*/*", limit })),
  "Express after express.text()": inExpress(express.text({ type: "*/*", limit })),
  "a Next.js route handler's shape": inNext,
};

describe.each(Object.entries(hosts))("under a prefix in %s", (_name, mount) => {
  async function start() {
    const { engine, gate } = await startEngine();
    const { origin } = await listen(mount(createHandler({ engine, authorize: () => true, maxBodyBytes: 300_000 })));
    return { gate, baseUrl: origin + PATH, client: createClient({ baseUrl: origin + PATH, retries: 0 }) };
  }

  test("it saves, starts and streams as things happen", async () => {
    const { client, gate } = await start();
    await client.definitions.create(flow("w", task("a", "ECHO", "%inputs.text%"), task("b", "GATE")));
    const text = "你好🌍".repeat(20_000);
    const { id } = await client.runs.start({ workflow_def_id: "w", inputs: { text } });
    for await (const event of client.runs.events(id)) if (event.node_id === "b") gate.resolve(1);
    expect((await client.runs.wait(id)).context).toEqual({ a: text, b: 1 });
    expect(await client.runs.delete(id)).toBeUndefined();
    await expect(client.runs.get(id)).rejects.toMatchObject({ code: "run_not_found" });
  });

  test("it refuses a form and a large body", async () => {
    const { client, baseUrl } = await start();
    const form = fetch(`${baseUrl}/WorkflowRunStartRoute`, {
      method: "POST",
      body: new URLSearchParams({ workflow_def_id: "w" }),
    });
    expect(await refusal(form)).toEqual([415, "unsupported_media_type"]);
    await expect(client.definitions.validate({ name: "x".repeat(300_000) })).rejects.toMatchObject({
      code: "body_too_large",
    });
  });
});

test("the limit holds for a body that express.json() has inflated", async () => {
  const { engine } = await startEngine();
  const { origin } = await listen(
    inExpress(express.json())(createHandler({ engine, authorize: () => true, maxBodyBytes: 1000 })),
  );
  const headers = { "content-type": "application/json", "content-encoding": "gzip" };
  const body = gzipSync(JSON.stringify({ name: "x".repeat(5000) }));
  expect(await refusal(fetch(`${origin}${PATH}/WorkflowDefValidateRoute`, { method: "POST", headers, body }))).toEqual([
    413,
    "body_too_large",
  ]);
});

test.each(["7310459921837465123", "1e999"])("%s is refused after express.json() has rounded it", async (number) => {
  const { engine } = await startEngine();
  const { origin } = await listen(inExpress(express.json())(createHandler({ engine, authorize: () => true })));
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: `{"output":[${number}]}` };
  expect(await refusal(fetch(`${origin}${PATH}/WorkflowDefValidateRoute`, init))).toEqual([400, "invalid_request"]);
});

test("authorize sees what Express's middleware has found, and the process keeps its own Response", async () => {
  const { engine } = await startEngine();
  await engine.forTenant("acme").definitions.create(flow("theirs", task("a", "ECHO")));
  const handler = createHandler({ engine, authorize: (request) => ({ tenant: nodeRequestOf(request).user.company }) });
  const signIn = (request, _response, next) => {
    request.user = { company: "acme" };
    next();
  };
  const { origin } = await listen(inExpress(signIn)(handler));
  expect((await createClient({ baseUrl: origin + PATH }).definitions.list()).items).toMatchObject([{ id: "theirs" }]);
  expect([Request, Response]).toEqual(own);
});

test("behind toNodeListener, a wrapper can read an answer and add to it", async () => {
  const { engine } = await startEngine();
  const handler = createHandler({ engine, authorize: () => true });
  const { origin } = await listen(
    toNodeListener(async (request) => {
      const response = await handler(request);
      expect(response).toBeInstanceOf(Response);
      response.headers.set("x-before", "1");
      const { items } = await response.clone().json();
      response.headers.set("x-count", items.length);
      return response;
    }),
  );
  const response = await fetch(`${origin}/WorkflowRunListRoute`);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "x-before": "1",
    "x-count": "0",
    "cache-control": "no-store",
  });
  expect(await response.json()).toEqual({ items: [], next_cursor: null });
});

test("behind toNodeListener, headers that were taken before the body was read are still the answer's", async () => {
  const { engine } = await startEngine();
  const handler = createHandler({ engine, authorize: () => true });
  const { origin } = await listen(
    toNodeListener(async (request) => {
      const response = await handler(request);
      response.headers.set("etag", `"${(await response.clone().text()).length}"`);
      return request.url.endsWith("?") ? response.clone() : response;
    }),
  );
  for (const end of ["", "?"]) {
    expect((await fetch(`${origin}/WorkflowRunListRoute${end}`)).headers.get("etag")).toBe('"31"');
  }
});

test("behind toNodeListener, Hono's middleware works on an answer", async () => {
  const { engine } = await startEngine();
  const handler = createHandler({ engine, authorize: () => true });
  const app = new Hono()
    .use(cors(), secureHeaders(), compress({ threshold: 0 }), etag())
    .all("*", ({ req }) => handler(req.raw));
  const { origin } = await listen(toNodeListener(async (request) => app.fetch(request)));
  const response = await fetch(`${origin}/WorkflowRunGetRoute?id=nope`);
  expect(await refusal(response)).toEqual([404, "run_not_found"]);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "access-control-allow-origin": "*",
    "x-frame-options": "SAMEORIGIN",
    "content-encoding": "gzip",
    "cache-control": "no-store",
  });
});

test("an onError that throws costs the caller no answer", async () => {
  const { engine } = await startEngine();
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const fail = () => {
    throw new Error("Broken.");
  };
  const handler = createHandler({ engine, authorize: fail, onError: fail });
  expect(await refusal(handler(new Request("http://localhost/WorkflowRunListRoute")))).toEqual([500, "internal_error"]);
  expect(logged).toHaveBeenCalledOnce();
});

test("without models, their routes say which option adds them", async () => {
  const { engine } = await startEngine();
  const { origin } = await listen(toNodeListener(createHandler({ engine, authorize: () => true })));
  await expect(createClient({ baseUrl: origin }).models.list()).rejects.toMatchObject({
    code: "route_not_found",
    message: expect.stringContaining("`models` option"),
  });
});
