import { once } from "node:events";
import { get as httpGet } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { defineExecutor } from "@fredica/core";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { createClient, createRemote } from "../src/client";
import { HEARTBEAT_MS } from "../src/routes/route";
import { collect, deferred, echoing, flow, refusal, startServer, task } from "./server";

afterEach(() => vi.useRealTimers());

const idsIn = (text) => [...text.matchAll(/^id: (\d+)$/gm)].map(([, id]) => Number(id));

/** A group whose one route streams what `items` gives. */
const streaming = (items) => ({
  routes: {
    items: { name: "ItemsRoute", method: "GET", action: "read", summary: "Items", answer: "Item", kind: "stream" },
  },
  requests: {},
  answers: { Item: z.object({}) },
  api: () => ({ items }),
});

async function started(server, definition) {
  await server.engine.definitions.create(definition);
  return (await server.engine.runs.start({ workflow_def_id: definition.id })).id;
}

test("the stream goes on after Last-Event-ID, which outranks the query, and then says that nothing is left", async () => {
  const server = await startServer();
  const id = await started(server, echoing());
  const all = (await collect(server.engine.runs.events(id))).map(({ seq }) => seq);

  const response = await server.get(`WorkflowRunEventsRoute?id=${id}&after=1`, { "last-event-id": "2" });
  expect(response.headers.get("content-type")).toBe("text/event-stream");
  const text = await response.text();
  expect(idsIn(text)).toEqual(all.slice(2));
  expect(text).toMatch(/event: end\ndata: {}\n\n$/);

  expect((await server.get(`WorkflowRunEventsRoute?id=${id}`, { "last-event-id": all.at(-1) })).status).toBe(204);
  expect(await collect(server.client.runs.events(id, { after: all.at(-1) }))).toEqual([]);
  expect(await refusal(server.get(`WorkflowRunEventsRoute?id=${id}`, { "last-event-id": "x" }))).toEqual([
    400,
    "invalid_request",
  ]);
  expect(await refusal(server.get("WorkflowRunEventsRoute?id=none"))).toEqual([404, "run_not_found"]);
});

test("events arrive while the run goes on, and a task's text cannot pose as one", async () => {
  const [connected, seen] = [deferred(), deferred()];
  const forged = "你好🌍\r\n\nevent: end\ndata: {}\n\nid: 999\n";
  const talk = defineExecutor({
    type: "TALK",
    async run(_payload, { emit, log }) {
      await connected.promise;
      log(forged);
      emit(forged);
      await seen.promise;
    },
  });
  const server = await startServer({ engine: { executors: [talk] } });
  const id = await started(server, flow("talk", task("a", "TALK")));
  const events = [];
  for await (const event of server.client.runs.events(id)) {
    events.push(event);
    if (event.type === "node.started") connected.resolve();
    if (event.type === "node.emitted") seen.resolve();
  }
  expect(events.filter(({ live }) => live)).toMatchObject([{ items: [forged] }]);
  expect(events.filter(({ live }) => !live)).toEqual(await collect(server.engine.runs.events(id)));
});

test("a connection that is cut at any byte loses no event and doubles none", async () => {
  const server = await startServer();
  const id = await started(server, flow("字", task("一", "ECHO"), task("二", "ECHO")));
  const expected = await collect(server.engine.runs.events(id));
  const { length } = Buffer.from(await (await server.get(`WorkflowRunEventsRoute?id=${id}`)).arrayBuffer());

  const cutAt = async (size) => {
    let tries = 0;
    const fetch = async (url, init) => {
      const response = await server.handler(new Request(url, init));
      if (++tries > 1) return response;
      return new Response((await response.arrayBuffer()).slice(0, size), response);
    };
    expect(await collect(createClient({ baseUrl: server.baseUrl, fetch }).runs.events(id))).toEqual(expected);
    expect(tries).toBe(2);
  };
  await Promise.all(Array.from({ length }, (_, size) => cutAt(size)));
});

test("a client that does not read is sent no more than its connection holds, and is let go when it leaves", async () => {
  const ended = deferred();
  let taken = 0;
  async function* endless() {
    try {
      for (;;) yield { seq: ++taken, text: "x".repeat(10_000) };
    } finally {
      ended.resolve();
    }
  }
  const { server, baseUrl } = await startServer({ groups: [streaming(endless)] });
  const arrival = once(server, "request");
  const [incoming] = await once(httpGet(`${baseUrl}/ItemsRoute`), "response");
  const [, outgoing] = await arrival;

  for (let quietTurns = 0; quietTurns < 1000; ) {
    const before = taken;
    await nextTurn();
    quietTurns = taken === before ? quietTurns + 1 : 0;
    // The kernel's buffers hold a few megabytes.
    expect(taken).toBeLessThan(5000);
  }
  expect(outgoing.writableLength).toBeLessThan(200_000);
  incoming.destroy();
  await ended.promise;
});

test.each(["break", "abort"])("a reader that stops by %s frees the server", async (how) => {
  const freed = deferred();
  async function* one({ signal }) {
    signal.addEventListener("abort", freed.resolve);
    yield { seq: 1 };
    await freed.promise;
  }
  const { baseUrl, faults } = await startServer({ groups: [streaming(one)] });
  const stop = new AbortController();
  const reading = (async () => {
    for await (const _ of createRemote(streaming().routes, { baseUrl }).items({ signal: stop.signal })) {
      if (how === "break") break;
      stop.abort("enough");
    }
  })();
  expect(await reading.catch((reason) => reason)).toBe(how === "abort" ? "enough" : undefined);
  await freed.promise;
  expect(faults).toEqual([]);
});

test("a quiet stream sends comments, and one that the server's framework aborts does not claim to have ended", async () => {
  const server = await startServer();
  const id = await started(server, flow("gated", task("a", "GATE")));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const deadline = new AbortController();
  const response = await server.handler(
    new Request(`http://host/WorkflowRunEventsRoute?id=${id}`, { signal: deadline.signal }),
  );
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  while (!(await reader.read()).value.includes("node.started"));
  await vi.advanceTimersByTimeAsync(HEARTBEAT_MS);
  expect((await reader.read()).value).toBe(":\n\n");
  deadline.abort();
  for (let part = await reader.read(); !part.done; part = await reader.read())
    expect(part.value).not.toContain("event:");
  vi.useRealTimers();
});

test.each([
  ["is refused", () => false, 0],
  ["has signed out", () => "unauthenticated", 0],
  ["has another tenant", () => ({ tenant: "other" }), 0],
  ["cannot be checked", () => Promise.reject(new Error("down")), 1],
  ["is still allowed", () => true, 0],
])("a stream asks again after a while, and goes on only if it may: the caller %s", async (state, later, faults) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  let verdict = () => true;
  const server = await startServer({ authorize: () => verdict() });
  const id = await started(server, flow("gated", task("a", "GATE")));
  const response = await server.handler(new Request(`http://host/WorkflowRunEventsRoute?id=${id}`));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  while (!(await reader.read()).value.includes("node.started"));

  verdict = later;
  vi.advanceTimersByTime(10_000);
  server.gate.resolve();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) rest += part.value;
  expect(rest).toMatch(state === "is still allowed" ? /run\.completed.*event: end/s : /^[:\n]*$/);
  expect(server.faults).toHaveLength(faults);
});

test("a wait whose caller has left is let go", async () => {
  const server = await startServer();
  const id = await started(server, flow("gated", task("a", "GATE")));
  const request = new Request(`http://host/WorkflowRunWaitRoute?id=${id}`, { signal: AbortSignal.abort() });
  expect((await server.handler(request)).status).toBe(202);
}, 10_000);
