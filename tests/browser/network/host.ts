import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { WorkflowEngine } from "@fredica/core";
import { llmExecutors } from "@fredica/executors-llm";
import { createHandler } from "@fredica/http";
import { Networks } from "@fredica/network";
import { MemoryStore } from "@fredica/store-memory";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serveModel } from "../../../packages/network/test/scripted-model";
import { launchBrowser, openPage, servePage } from "../support";

const path = new URL("../../../examples/writer-and-critic/network.json", import.meta.url);
const { workflows, ...example } = JSON.parse(readFileSync(path, "utf8"));

/** One server and one browser for a file. It gives a function by which each test gets a tenant with the example. */
export function networkHost() {
  const models = new Map();
  const executors = llmExecutors({ models: async ({ tenantId }) => [models.get(tenantId)] });
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors });
  const networks = new Networks({ engine });
  const shared = {};
  beforeAll(async () => {
    await engine.start();
    await networks.start();
    const api = createHandler({ engine, networks, authorize: ({ headers }) => ({ tenant: headers.get("tenant") }) });
    shared.app = await servePage({ entry: fileURLToPath(new URL("page.tsx", import.meta.url)), api });
    shared.browser = await launchBrowser();
  });
  afterAll(async () => {
    await shared.browser?.close();
    shared.app?.stop();
    await networks.stop();
    await engine.stop({ graceMs: 0 });
  });

  return async ({ rounds = 3, onCall = undefined } = {}) => {
    const tenant = randomUUID();
    const { env } = await serveModel(rounds, onCall);
    models.set(tenant, { id: "main", model: env.FREDICA_MODEL, base_url: env.FREDICA_MODEL_URL });
    const [own, ownNetworks] = [engine.forTenant(tenant), networks.forTenant(tenant)];
    for (const workflow of workflows) await own.definitions.create(workflow);
    const saved = await ownNetworks.save({ ...example, expected_version: 0 });
    const open = async (query = {}, options = {}) => {
      const page = await openPage(
        shared.browser,
        `${shared.app.url}/?${new URLSearchParams({ tenant, ...query })}`,
        options,
      );
      onTestFinished(async () => {
        await page.context().close();
        expect(page.faults).toEqual([]);
      });
      return Object.assign(page, {
        button: (name) => page.getByRole("button", { name, exact: true }),
        card: (name) => page.locator(".react-flow__node", { has: page.getByText(name, { exact: true }) }),
        sees: (text) => page.getByText(text).first().waitFor(),
      });
    };
    return { engine: own, networks: ownNetworks, saved, open };
  };
}
