// One worker process. It runs tasks and keeps starting runs, until it is killed or told to finish.
import { randomInt, randomUUID } from "node:crypto";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { answerUntilEnd } from "./approvals.js";
import { openJournal } from "./journal.js";
import { scriptedExecutors, WorkflowEngine } from "./packages.js";
import { patiently } from "./patience.js";
import { optionsAt } from "./places.js";

const RUNS_AT_ONCE = 4;

const { folder, place, startsRuns } = JSON.parse(process.argv[2]);
const { inputs, engineOptions } = JSON.parse(readFileSync(join(folder, "plan.json"), "utf8"));
const note = openJournal(folder);

async function sendOnce(task) {
  const { runId, nodeId, attempt } = task;
  const receipt = await task.once("send", async () => {
    const made = randomUUID();
    note({ send: { kind: "performed", runId, nodeId, attempt, receipt: made } });
    await sleep(randomInt(10));
    return made;
  });
  note({ send: { kind: "received", runId, nodeId, attempt, receipt } });
}

async function countRetries({ runId, nodeId, attempt }) {
  let retries = 0;
  for await (const event of engine.runs.events(runId)) {
    if (event.node_id !== nodeId) continue;
    if (event.type === "node.started" && event.attempt === attempt) break;
    if (event.type === "node.retrying") retries++;
  }
  return retries;
}

async function stage(task, { resources = [], sends }) {
  const { runId, nodeId, attempt, idempotencyKey } = task;
  note({ call: { runId, nodeId, attempt, idempotencyKey }, resources });
  process.send("called");
  const retries = attempt > 1 ? await patiently(() => countRetries(task)) : 0;
  task.log(`Scripted line of attempt ${attempt}`);
  task.recordUsage({ calls: 1 });
  if (sends) await sendOnce(task);
  await sleep(randomInt(3) ** 4);
  note({ returned: { runId, nodeId, attempt } });
  return { retries, isFirstRun: true };
}

async function keepStarting() {
  for (;;) {
    const number = randomInt(inputs.length);
    const { runs } = engine.forTenant(String(number));
    const request_id = randomUUID();
    const request = { workflow_def_id: "workflow", inputs: inputs[number], material_id: request_id, request_id };
    const { id } = await patiently(() => runs.start(request));
    note({ acknowledged: id });
    if (randomInt(10) === 0) note({ acknowledged: id, status: (await patiently(() => runs.cancel(id))).status });
    note({ acknowledged: id, status: (await answerUntilEnd(runs, id, note)).status });
  }
}

function copyFiles() {
  for (const ending of ["", "-wal", "-shm"]) copyFileSync(place.path + ending, join(folder, `copy.db${ending}`));
  process.send("copied");
}

const engine = new WorkflowEngine({ ...engineOptions, ...optionsAt(place), executors: scriptedExecutors(stage) });
engine.on("error", (error) => note({ fault: error.stack }));
process.on("message", copyFiles);
process.on("disconnect", () => process.exit(1));
await engine.start();
if (startsRuns) await Promise.all(Array.from({ length: RUNS_AT_ONCE }, keepStarting));
