import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { FredicaError } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { afterEach, expect, test, vi } from "vitest";
import { createHandler, toNodeListener } from "../src";
import { createClient } from "../src/client";
import { HOLD_MS } from "../src/routes/route";
import { collect, deferred, echoing, flow, listen, startEngine, startServer, task } from "./server";

afterEach(() => vi.useRealTimers());

test.each([
  ["is cut", (response) => response.destroy()],
  ["is a proxy's 502", (response) => response.writeHead(502).end("<h1>Bad Gateway</h1>")],
  ["breaks off", (response) => response.writeHead(200, { "content-length": 99 }).write("{", () => response.destroy())],
])("a start whose answer %s is sent again, and makes one run", async (_name, spoil) => {
  const { engine, handler } = await startServer();
  await engine.definitions.create(echoing());
  let requests = 0;
  const { origin } = await listen((incoming, outgoing) =>
    toNodeListener(async (request) => {
      const answer = await handler(request);
      if (++requests > 1) return answer;
      spoil(outgoing);
      return new Promise(() => {});
    })(incoming, outgoing),
  );
  const run = await createClient({ baseUrl: origin }).runs.start({ workflow_def_id: "echo" });
  expect(requests).toBe(2);
  expect((await engine.runs.list()).items.map(({ id }) => id)).toEqual([run.id]);
});

test("each call has its own request_id, a refusal is not retried, and headers are asked for each time", async () => {
  const { engine, baseUrl } = await startServer();
  await engine.definitions.create(echoing());
  const headers = vi.fn(async () => ({}));
  const client = createClient({ baseUrl: `${baseUrl}/`, headers });
  const start = (workflow_def_id) => client.runs.start({ workflow_def_id });
  expect((await start("echo")).id).not.toBe((await start("echo")).id);
  await expect(start("none")).rejects.toMatchObject({ code: "definition_not_found", details: { id: "none" } });
  expect(headers).toHaveBeenCalledTimes(3);
});

test("with no answer it gives up, and names the request_id with which it is safe to try later", async () => {
  const { origin } = await listen(() => {});
  const onRetry = vi.fn();
  const client = createClient({ baseUrl: origin, retries: 1, timeoutMs: 20, onRetry });
  const error = await client.runs.cancel("run").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(FredicaError);
  expect(error).toMatchObject({ code: "server_unreachable", details: { request_id: expect.any(String) } });
  expect(error.message).toMatch(/WorkflowRunCancelRoute did not answer: nothing came for 20 ms/);
  expect(onRetry).toHaveBeenCalledTimes(1);
  await expect(collect(client.runs.events("run"))).rejects.toMatchObject({ code: "server_unreachable" });
});

test.each([
  [200, "unexpected_answer"],
  [404, "unexpected_answer"],
  [401, "unauthenticated"],
])("a page with the status %i is %s", async (status, code) => {
  const { origin } = await listen((_request, response) => response.writeHead(status).end("<html>"));
  const { runs } = createClient({ baseUrl: origin });
  await expect(runs.list()).rejects.toMatchObject({ code, details: { status } });
  await expect(collect(runs.events("run"))).rejects.toMatchObject({ code, details: { status } });
});

test("a request that JSON would change is refused, as the engine refuses it", async () => {
  const { client } = await startServer();
  for (const x of [Number.NaN, 1n]) {
    await expect(client.runs.start({ workflow_def_id: "echo", inputs: { x } })).rejects.toMatchObject({
      code: "invalid_request",
    });
  }
});

test("a wait is asked again for as long as the run takes", async () => {
  const { engine, gate, handler } = await startServer();
  await engine.definitions.create(flow("gated", task("a", "GATE")));
  const { id } = await engine.runs.start({ workflow_def_id: "gated" });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const statuses = [];
  const fetch = async (url, init) => {
    const response = await handler(new Request(url, init));
    statuses.push(response.status);
    return response;
  };
  const waiting = createClient({ baseUrl: "http://host", fetch, retries: 0 }).runs.wait(id);
  while (statuses.length < 3) await vi.advanceTimersByTimeAsync(HOLD_MS / 5);
  vi.useRealTimers();
  gate.resolve("done");
  expect((await waiting).context).toEqual({ a: "done" });
  expect(statuses).toEqual([202, 202, 202, 200]);
});

test("a wait stops with its signal's reason", async () => {
  const asked = deferred();
  const { engine, client, faults } = await startServer({ authorize: () => asked.resolve() ?? true });
  await engine.definitions.create(flow("gated", task("a", "GATE")));
  const { id } = await engine.runs.start({ workflow_def_id: "gated" });
  const stop = new AbortController();
  asked.promise.then(() => stop.abort("enough"));
  await expect(client.runs.wait(id, { signal: stop.signal })).rejects.toBe("enough");
  expect(faults).toEqual([]);
});

test("a wait and a stream outlast a restart of the engine and its connections", async () => {
  const store = new MemoryStore();
  const first = await startEngine({ store });
  let handler = createHandler({ engine: first.engine, authorize: () => true });
  const { origin, server } = await listen(toNodeListener((request) => handler(request)));
  const retried = deferred();
  const client = createClient({ baseUrl: origin, retries: 0, onRetry: retried.resolve });
  await client.definitions.create(flow("gated", task("a", "GATE")));
  const { id } = await client.runs.start({ workflow_def_id: "gated" });
  const waiting = client.runs.wait(id);
  const stream = client.runs.events(id);
  const { value: opening } = await stream.next();
  const rest = collect(stream);

  await first.engine.stop({ graceMs: 0 });
  expect(await retried.promise).toMatchObject({ code: "engine_stopped" });
  server.closeAllConnections();
  const second = await startEngine({ store });
  handler = createHandler({ engine: second.engine, authorize: () => true });
  second.gate.resolve("done");

  expect((await waiting).context).toEqual({ a: "done" });
  expect([opening, ...(await rest)]).toEqual(await collect(second.engine.runs.events(id)));
});

test("the built client is small in a page, and its errors are the engine's", async () => {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    stdin: {
      contents: 'export * from "@fredica/http/client"',
      resolveDir: fileURLToPath(new URL("..", import.meta.url)),
    },
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(8000);
  const bundled = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
  const { baseUrl } = await startServer();
  await expect(bundled.createClient({ baseUrl }).runs.get("none")).rejects.toBeInstanceOf(FredicaError);
});
