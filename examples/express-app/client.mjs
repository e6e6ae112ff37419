// Asks for a refund, follows the run, and approves it. The same code runs in a browser.
import { createClient, FredicaError } from "@fredica/http/client";

const [baseUrl, token] = process.argv.slice(2);
const client = createClient({ baseUrl, headers: { authorization: `Bearer ${token}` } });

try {
  console.log(`Earlier runs: ${(await client.runs.list()).items.length}`);
  const { id } = await client.runs.start({ workflow_def_id: "refund", inputs: { order: "A-17", amount: 40 } });
  for await (const event of client.runs.events(id)) {
    console.log(event.type, event.node_id ?? "");
    if (event.type !== "node.waiting") continue;
    console.log((await client.runs.node(id, event.node_id)).payload, "Yes.");
    await client.runs.signal({ run_id: id, node_id: event.node_id, value: true });
  }
  console.log((await client.runs.get(id)).output);
} catch (error) {
  if (!(error instanceof FredicaError)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
}
