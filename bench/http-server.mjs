// One server for http.mjs: "bare", or the handler in "hono" or "node", on the store "sqlite" or "memory".
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { createHandler, toNodeListener } from "@fredica/http";
import { MemoryStore } from "@fredica/store-memory";
import { SqliteStore } from "@fredica/store-sqlite";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { scratchFolder } from "./measure.mjs";

const [host, store] = process.argv[2].split("-");
const engine = new WorkflowEngine({
  store: store === "sqlite" ? new SqliteStore({ path: join(scratchFolder(), "bench.db") }) : new MemoryStore(),
  executors: [defineExecutor({ type: "GREET", effects: "none", run: ({ name }) => ({ text: `Hello, ${name}` }) })],
});
await engine.start();
const nodes = [{ id: "greet", type: "TASK", task_type: "GREET", payload_tpl: { name: "%inputs.name%" } }];
await engine.definitions.create({ id: "greeting", name: "Greeting", nodes });

const handler = createHandler({ engine, authorize: () => true });
const app = new Hono();
if (host === "bare") {
  const started = await engine.runs.start({ workflow_def_id: "greeting", inputs: { name: "Ada" } });
  const ended = await engine.runs.wait(started.id);
  await engine.stop();
  app.post("/api/WorkflowRunStartRoute", async (c) => c.json({ ...started, inputs: (await c.req.json()).inputs }));
  app.get("/api/WorkflowRunWaitRoute", (c) => c.json({ ...ended, id: c.req.query("id") }));
} else {
  app.all("/api/*", (c) => handler(c.req.raw));
}

const server = createServer(host === "node" ? toNodeListener(handler) : getRequestListener(app.fetch));
await once(server.listen(0, "127.0.0.1"), "listening");
process.send(server.address().port);
process.on("message", () => process.send(process.cpuUsage().user + process.cpuUsage().system));
process.on("disconnect", () => process.exit(0));
