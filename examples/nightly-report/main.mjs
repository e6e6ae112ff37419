import { readFile } from "node:fs/promises";
import { WorkflowEngine } from "@fredica/core";
import { SqliteStore } from "@fredica/store-sqlite";
import { measureDisk, sendReport } from "./executors.mjs";

const [command] = process.argv.slice(2);
const workflow = JSON.parse(await readFile(new URL("workflow.json", import.meta.url), "utf8"));
const engine = new WorkflowEngine({
  store: new SqliteStore({ path: "nightly-report.db" }),
  executors: [measureDisk, sendReport],
  systemDefinitions: [workflow],
  // A command that only answers must neither take tasks nor start the schedule's runs.
  concurrency: command === "approve" || command === "reject" ? 0 : 4,
  firesSchedules: command === "serve",
});

async function rehearse() {
  const { id } = await engine.runs.start({ workflow_def_id: workflow.id, dry_run: true });
  for (const { node_def_id, simulated, payload } of (await engine.runs.wait(id)).nodes) {
    console.log(node_def_id, simulated ? `(${simulated})` : "(ran)", JSON.stringify(payload));
  }
}

async function serve() {
  engine.on("event", ({ type, run_id }) => type.startsWith("run.") && console.log(type, run_id));
  await engine.start();
  const { items } = await engine.schedules.list({ workflow_def_id: workflow.id });
  const { next_at } =
    items[0] ??
    (await engine.schedules.create({
      workflow_def_id: workflow.id,
      cron: process.env.REPORT_CRON ?? "30 2 * * *",
      timezone: "Asia/Shanghai",
      business_date_offset: -1,
    }));
  console.log("The next report is due at", new Date(next_at * 1000));
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
}

async function answer(send) {
  const { items } = await engine.runs.list({ workflow_def_id: workflow.id, status: "waiting" });
  if (items.length === 0) console.log("No report is waiting.");
  for (const { id } of items) {
    await engine.runs.signal({ run_id: id, node_id: "review", value: { send } });
    console.log(send ? "Approved:" : "Rejected:", (await engine.runs.node(id, "review")).payload.text);
  }
}

if (command === "serve") {
  await serve();
} else if (["dry-run", "approve", "reject"].includes(command)) {
  await engine.start();
  await (command === "dry-run" ? rehearse() : answer(command === "approve"));
} else {
  console.error("Say dry-run, serve, approve or reject.");
  process.exitCode = 2;
}
await engine.stop();
