import { once } from "node:events";
import { createServer } from "node:http";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { SavedModels } from "@fredica/executors-llm";
import { MemoryStore } from "@fredica/store-memory";
import { onTestFinished } from "vitest";
import { createHandler, toNodeListener } from "../src";
import { createClient } from "../src/client";

export const task = (id, task_type, payload_tpl = {}) => ({ id, type: "TASK", task_type, payload_tpl });
const edge = (source_node_id, target_node_id) => ({ source_node_id, target_node_id });
export const flow = (id, ...nodes) => ({
  id,
  name: id,
  nodes,
  edges: nodes.slice(1).map((node, at) => edge(nodes[at].id, node.id)),
});
export const echoing = (id = "echo") => flow(id, task("a", "ECHO", "%inputs%"));

export function deferred() {
  const result = {};
  result.promise = new Promise((resolve) => {
    result.resolve = resolve;
  });
  return result;
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Serves a listener on a free loopback port, for one test. */
export async function listen(listener, port = 0) {
  const server = createServer(listener);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  return { server, stop, port: server.address().port, origin: `http://127.0.0.1:${server.address().port}` };
}

/** A started engine with ECHO, and GATE, which runs until `gate.resolve()`. */
export async function startEngine({ executors = [], ...options } = {}) {
  const gate = deferred();
  const engine = new WorkflowEngine({
    store: new MemoryStore(),
    secretKey: "a key of at least thirty-two characters",
    executors: [
      defineExecutor({ type: "ECHO", effects: "none", run: (payload) => payload }),
      defineExecutor({
        type: "GATE",
        effects: "none",
        run: (_payload, { signal }) =>
          Promise.race([gate.promise, once(signal, "abort").then(() => signal.throwIfAborted())]),
      }),
      ...executors,
    ],
    ...options,
  });
  await engine.start();
  onTestFinished(() => engine.stop({ graceMs: 0 }));
  return { engine, gate };
}

/** The real handler on a real socket, with a client for it. */
export async function startServer({ engine: engineOptions, ...options } = {}) {
  const { engine, gate } = await startEngine(engineOptions);
  const faults = [];
  const models = new SavedModels({ engine });
  const handler = createHandler({
    engine,
    models,
    authorize: () => true,
    onError: (fault) => faults.push(fault),
    ...options,
  });
  const { origin, server } = await listen(toNodeListener(handler));
  const baseUrl = `${origin}/api`;
  const get = (path, headers = {}) => fetch(`${baseUrl}/${path}`, { headers });
  const post = (path, body, headers = {}) =>
    fetch(`${baseUrl}/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: body.constructor === Object ? JSON.stringify(body) : body,
      duplex: "half",
    });
  return { engine, gate, faults, handler, server, baseUrl, get, post, client: createClient({ baseUrl }) };
}

/** The status and the error code of a refusal. */
export async function refusal(pending) {
  const response = await pending;
  return [response.status, (await response.json()).error];
}
