import { fileURLToPath } from "node:url";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { llmExecutors, SavedModels } from "@fredica/executors-llm";
import { mediaExecutors } from "@fredica/executors-media";
import { createHandler } from "@fredica/http";
import { Networks } from "@fredica/network";
import { MemoryStore } from "@fredica/store-memory";
import { systemDefinitions, workflowExecutors } from "@fredica/workflows";
import { z } from "zod";
import { servePage } from "../support";

/** A token is a tenant's id, with a dot and more after it if it was renewed. It comes in a header or a cookie. */
function authorize({ headers }) {
  const [tenant] = (headers.get("token") ?? headers.get("cookie")?.replace("token=", ""))?.split(".") ?? [];
  return tenant === "expired" ? "unauthenticated" : tenant ? { tenant } : true;
}

/** A real engine behind the real handler, with the packs' task types and three small ones. */
export async function startHost({ alias } = {}) {
  const sent = [];
  const roots = [fileURLToPath(new URL(".", import.meta.url))];
  const executors = [
    defineExecutor({
      type: "GREET",
      description: "Says hello",
      effects: "none",
      input: z.object({ name: z.string().describe("Who to greet") }),
      output: z.object({ text: z.string() }),
      run: async ({ name }) => ({ text: `Hello, ${name}` }),
    }),
    defineExecutor({
      type: "COUNT_WORDS",
      description: "Counts the words of a text",
      effects: "none",
      input: z.object({ text: z.string() }),
      output: z.object({ count: z.number() }),
      run: async ({ text }) => ({ count: text.split(" ").length }),
    }),
    defineExecutor({
      type: "SEND_MAIL",
      description: "Sends a message",
      input: z.object({ body: z.string(), copies: z.number().optional() }),
      output: z.object({ number: z.number() }),
      run: async (payload) => ({ number: sent.push(payload) }),
    }),
    ...mediaExecutors({ roots }),
    ...llmExecutors({ models: [] }),
    ...workflowExecutors({ roots }),
  ];
  const store = new MemoryStore();
  const engine = new WorkflowEngine({ store, executors, systemDefinitions });
  const networks = new Networks({ engine });
  await engine.start();
  await networks.start();
  const entry = fileURLToPath(new URL("page.tsx", import.meta.url));
  const app = await servePage({
    entry,
    alias,
    api: createHandler({ engine, networks, models: new SavedModels({ engine }), authorize }),
  });
  return {
    engine,
    networks,
    sent,
    url: app.url,
    /** Stores system workflows, as a newer release of the host would when it starts. */
    async publish(definitions) {
      const release = new WorkflowEngine({ store, executors, systemDefinitions: definitions, concurrency: 0 });
      await release.start();
      await release.stop();
    },
    async stop() {
      app.stop();
      await networks.stop();
      await engine.stop();
    },
  };
}

export const task = (id, task_type, payload_tpl, column = 0, row = 0) => ({
  id,
  type: "TASK",
  task_type,
  payload_tpl,
  position: { x: column * 300, y: row * 160 },
});

export const edge = (source_node_id, target_node_id, more = {}) => ({ source_node_id, target_node_id, ...more });

/** greet → count → send */
export const chain = (more = {}) => ({
  name: "Chain",
  nodes: [
    task("greet", "GREET", { name: "Ada" }),
    task("count", "COUNT_WORDS", { text: "%context.greet.text%" }, 1),
    task("send", "SEND_MAIL", { body: "%context.count.count% words" }, 2),
  ],
  edges: [edge("greet", "count"), edge("count", "send")],
  ...more,
});
