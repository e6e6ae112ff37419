import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { answerUntilEnd } from "./approvals.js";
import { auditJournal, isInterruption, openJournal, readJournal } from "./journal.js";
import { auditRun, CAPACITIES, SqliteStore, scriptedExecutors, WorkflowEngine, workflowArbitrary } from "./packages.js";
import { bundleWorker, SQLITE_DRIVER, WorkerProcess } from "./worker-process.js";

const Database = createRequire(import.meta.url)(SQLITE_DRIVER);

const WORKFLOWS = 40;
const RECOVERY_MS = 300_000;
// A busy machine must not be able to time a condition out, as the model could not foresee that.
const engineOptions = {
  concurrency: 4,
  resources: CAPACITIES,
  leaseMs: 400,
  limits: { interruptions: 10, conditionMs: RECOVERY_MS },
};

/**
 * Two workers share a new SQLite file and run generated workflows, while one or both are killed with SIGKILL, `kills`
 * times in all. Then two more finish what is left, and every run is audited. The files are kept if anything is wrong.
 */
export async function killWorkers({ kills, seed }) {
  const folder = mkdtempSync(join(tmpdir(), "fredica-kills-"));
  const path = join(folder, "fredica.db");
  const workflows = fc.sample(workflowArbitrary({ waits: true }), { seed, numRuns: WORKFLOWS, unbiased: true });
  writeFileSync(join(folder, "plan.json"), JSON.stringify({ inputs: workflows.map((it) => it.inputs), engineOptions }));
  await bundleWorker(folder);
  await withReader(path, async (engine) => {
    for (const [number, { definition, subWorkflows }] of workflows.entries()) {
      const { definitions } = engine.forTenant(String(number));
      for (const each of [...subWorkflows, { ...definition, id: "workflow" }]) await definitions.create(each);
    }
  });

  // No other connection is open meanwhile, so that after a double kill SQLite has to recover its log.
  await withWorkers(folder, { startsRuns: true }, (workers) => keepKilling(folder, workers, kills));
  await withWorkers(folder, { startsRuns: false }, () =>
    withReader(path, async (engine) => {
      const signal = AbortSignal.timeout(RECOVERY_MS);
      const note = openJournal(folder);
      for (const id of await runIds(engine)) {
        await answerUntilEnd(engine.runs, id, note, signal).catch((cause) => {
          throw new Error(`The run ${id} in ${path} did not end.`, { cause });
        });
      }
    }),
  );

  const report = await withReader(path, (engine) => audit(engine, workflows, readJournal(folder)));
  report.violations.push(...checkFile(path));
  if (report.violations.length === 0) rmSync(folder, { recursive: true });
  return { ...report, folder };
}

async function withReader(path, work) {
  const engine = new WorkflowEngine({
    store: new SqliteStore({ path }),
    executors: scriptedExecutors(),
    concurrency: 0,
  });
  await engine.start();
  return work(engine).finally(() => engine.stop());
}

async function withWorkers(folder, options, work) {
  const workers = [new WorkerProcess(folder, options), new WorkerProcess(folder, options)];
  await work(workers).finally(() => Promise.all(workers.map((worker) => worker.kill())));
}

async function keepKilling(folder, workers, kills) {
  for (let left = kills; left > 0; ) {
    const victims = left > 1 && randomInt(5) === 0 ? [0, 1] : [randomInt(2)];
    // Most kills come amid work, and some while a worker may still be opening the file or recovering.
    if (left < kills && randomInt(10) === 0) await sleep(randomInt(400));
    else await Promise.all(victims.map((victim) => workers[victim].nextCall())).then(() => sleep(randomInt(60)));
    const killed = await Promise.all(victims.map((victim) => workers[victim].kill()));
    if (killed.includes(false)) throw new Error("A worker exited by itself.");
    left -= victims.length;
    for (const victim of left > 0 ? victims : []) workers[victim] = new WorkerProcess(folder, { startsRuns: true });
  }
}

async function runIds(engine, cursor) {
  const { items, next_cursor } = await engine.runs.list({ cursor });
  return [...items.map(({ id }) => id), ...(next_cursor ? await runIds(engine, next_cursor) : [])];
}

async function audit(engine, workflows, journal) {
  const report = { runs: 0, calls: 0, interrupted: 0, answers: 0, effects: 0, grants: 0, violations: [] };
  const [allCalls, allSends] = [journal.flatMap(({ call }) => call ?? []), journal.flatMap(({ send }) => send ?? [])];
  const runs = new Map();
  for (const id of await runIds(engine)) {
    const run = await engine.runs.get(id);
    const events = [];
    for await (const event of engine.runs.events(id)) events.push(event);
    const [calls, sends] = [allCalls, allSends].map((entries) => entries.filter(({ runId }) => runId === id));
    const evidence = { workflow: workflows[run.tenant_id], run, events, calls, sends, isFirstRun: true };
    const violations = auditRun({ ...evidence, interruptions: engineOptions.limits.interruptions });
    report.violations.push(...violations.map(({ invariant, detail }) => `${id}: ${invariant}: ${detail}`));
    report.runs++;
    report.calls += calls.length;
    report.effects += sends.filter(({ kind }) => kind === "performed").length;
    report.grants += events.filter(({ type, resources }) => type === "node.started" && resources).length;
    const tasks = new Set(run.nodes.filter(({ attempts }) => attempts > 0).map(({ node_def_id }) => node_def_id));
    report.interrupted += events.filter((event) => tasks.has(event.node_id) && isInterruption(event)).length;
    runs.set(id, evidence);
  }
  report.answers = journal.filter(({ answered }) => answered).length;
  report.violations.push(...auditJournal(journal, runs));
  return report;
}

function checkFile(path) {
  const db = new Database(path);
  const integrity = db.pragma("integrity_check", { simple: true });
  // A cancelled task's share stays, with the time at which it ends.
  const waiting = db
    .prepare("select count(*) from fredica_agenda where topic not like 'held:%' or -rank > ?")
    .pluck()
    .get(Date.now() + 60_000);
  db.close();
  return [integrity !== "ok" && `The file is damaged: ${integrity}`, waiting > 0 && "The agenda is not empty"].filter(
    Boolean,
  );
}
