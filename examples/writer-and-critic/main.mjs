import { readFileSync } from "node:fs";
import { WorkflowEngine } from "@fredica/core";
import { llmExecutors } from "@fredica/executors-llm";
import { Networks } from "@fredica/network";
import { PostgresStore } from "@fredica/store-postgres";
import { SqliteStore } from "@fredica/store-sqlite";

const { FREDICA_MODEL, FREDICA_MODEL_URL, FREDICA_MODEL_KEY, DATABASE = ".fredica/writer-and-critic.db" } = process.env;
const [topic] = process.argv.slice(2);
if (!topic || !FREDICA_MODEL || !FREDICA_MODEL_URL) {
  console.error('Usage: FREDICA_MODEL=qwen3 FREDICA_MODEL_URL=http://localhost:11434/v1 node main.mjs "a topic"');
  process.exit(2);
}

const { workflows, ...network } = JSON.parse(readFileSync(new URL("network.json", import.meta.url), "utf8"));
const model = { id: "main", model: FREDICA_MODEL, base_url: FREDICA_MODEL_URL, api_key: FREDICA_MODEL_KEY };
const engine = new WorkflowEngine({
  store: /^postgres(ql)?:/.test(DATABASE) ? new PostgresStore({ url: DATABASE }) : new SqliteStore({ path: DATABASE }),
  executors: llmExecutors({ models: [model] }),
  systemDefinitions: workflows,
  // How soon a model call that died with its process is made again.
  leaseMs: 1000,
});
const networks = new Networks({ engine });
await engine.start();
await networks.start();

try {
  const { items } = await networks.list();
  await networks.save({ ...network, expected_version: items.find(({ id }) => id === network.id)?.version ?? 0 });

  // With a request_id, running this again for the same topic joins the run that is there.
  const { id } = await networks.runs.start({ network_id: network.id, inputs: { topic }, request_id: topic });
  const run = await networks.runs.wait(id);
  for (const { accepted, draft, feedback } of run.outputs) {
    console.log(accepted ? `Accepted: ${draft}` : `Rejected: ${feedback}`);
  }
  if (run.status !== "completed") {
    console.error(run.error?.message ?? "The run was stopped.");
    process.exitCode = 1;
  }
} finally {
  await networks.stop();
  await engine.stop();
}
