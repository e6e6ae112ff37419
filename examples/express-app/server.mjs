// An Express app with Fredica's API under /workflows, where each company sees only its own workflows and runs.
import { randomUUID } from "node:crypto";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { createHandler, nodeRequestOf, toNodeListener } from "@fredica/http";
import { SqliteStore } from "@fredica/store-sqlite";
import express from "express";

const refund = defineExecutor({
  type: "REFUND",
  run: ({ order, amount }) => ({ receipt: `Refunded ${amount} for order ${order}` }),
});

const refundWithApproval = {
  id: "refund",
  name: "Refund with approval",
  nodes: [
    {
      id: "ask",
      type: "WAIT",
      payload_tpl: "Refund %inputs.amount% for order %inputs.order%?",
      signal_schema: { type: "boolean" },
    },
    { id: "approved", type: "CONDITION", condition_expr: "ctx.ask" },
    { id: "pay", type: "TASK", task_type: "REFUND", payload_tpl: "%inputs%" },
  ],
  edges: [
    { source_node_id: "ask", target_node_id: "approved" },
    { source_node_id: "approved", target_node_id: "pay", condition_key: "true" },
  ],
  output: '%context.pay.receipt ?? "Declined"%',
};

const engine = new WorkflowEngine({
  store: new SqliteStore({ path: "express-app.db" }),
  executors: [refund],
  systemDefinitions: [refundWithApproval],
});
await engine.start();

// This stands for your own sign-in.
const users = new Map([
  [randomUUID(), { name: "Ada", company: "acme", may: ["read", "write", "execute"] }],
  [randomUUID(), { name: "Bob", company: "acme", may: ["read"] }],
  [randomUUID(), { name: "Cy", company: "globex", may: ["read", "write", "execute"] }],
]);

const handler = createHandler({
  engine,
  authorize(request, action) {
    const { user } = nodeRequestOf(request);
    if (!user) return "unauthenticated";
    return user.may.includes(action) && { tenant: user.company };
  },
});

const app = express();
app.use((request, _response, next) => {
  request.user = users.get(request.get("authorization")?.replace("Bearer ", ""));
  next();
});
// It comes before express.json(), whose limit of 100 kB would refuse large workflows.
app.use("/workflows", toNodeListener(handler));
app.use(express.json());

const server = app.listen(Number(process.env.PORT ?? 3000), "127.0.0.1", (error) => {
  if (error) throw error;
  const url = `http://127.0.0.1:${server.address().port}/workflows`;
  for (const [token, { name, company, may }] of users) {
    console.log(`${name} of ${company} may ${may.join(", ")}: node client.mjs ${url} ${token}`);
  }
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, async () => {
    server.close();
    // This also ends the event streams and waits that hold connections open.
    await engine.stop();
    server.closeAllConnections();
  });
}
