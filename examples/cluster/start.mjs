// Starts a run and prints its output. With `concurrency: 0` this process runs no task, as a web server would not.
import { WorkflowEngine } from "@fredica/core";
import { cluster } from "./connect.mjs";

const workflow = {
  id: "pack_pages",
  name: "Pack pages",
  nodes: [
    { id: "pack", type: "TASK", task_type: "PACK", for_each: "%inputs.pages%", payload_tpl: { text: "%item%" } },
    { id: "report", type: "TASK", task_type: "REPORT", payload_tpl: { packed: "%context.pack%" } },
  ],
  edges: [{ source_node_id: "pack", target_node_id: "report" }],
  output: "%context.report%",
};
const pages = Array.from({ length: 500 }, (_, page) => `Page ${page}. `.repeat(200));

const engine = new WorkflowEngine({ ...cluster, concurrency: 0, systemDefinitions: [workflow] });
await engine.start();
try {
  const { id } = await engine.runs.start({ workflow_def_id: workflow.id, inputs: { pages } });
  const run = await engine.runs.wait(id);
  console.log(JSON.stringify(run.error ?? run.output, null, 2));
  if (run.status !== "completed") process.exitCode = 1;
} finally {
  await engine.stop();
}
