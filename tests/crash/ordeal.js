import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { answerUntilEnd } from "./approvals.js";
import { auditJournal, isInterruption, openJournal, readJournal } from "./journal.js";
import { auditRun, CAPACITIES, scriptedExecutors, WorkflowEngine, workflowArbitrary } from "./packages.js";
import { optionsAt } from "./places.js";
import { bundleWorker, WorkerProcess } from "./worker-process.js";

const WORKFLOWS = 40;
const RECOVERY_MS = 300_000;
// A busy machine must not be able to time a condition out, as the model could not foresee that.
const engineOptions = {
  concurrency: 4,
  resources: CAPACITIES,
  leaseMs: 400,
  limits: { interruptions: 10, conditionMs: RECOVERY_MS },
};

/** A cancelled task's share stays, with the time at which it ends. */
export const leftOnAgenda = () =>
  `select count(*) from fredica_agenda where topic not like 'held:%' or -rank > ${Date.now() + 60_000}`;

/**
 * A worker at each of `places` runs generated workflows while `disturb` works. Then new ones finish what is left, and
 * every run is audited. Engines may report only errors that match `excused`. The folder is kept if anything is wrong.
 */
export async function workThrough({ folder, seed, places, excused, disturb, check }) {
  const [place] = places;
  const workflows = fc.sample(workflowArbitrary({ waits: true }), { seed, numRuns: WORKFLOWS, unbiased: true });
  writeFileSync(join(folder, "plan.json"), JSON.stringify({ inputs: workflows.map((it) => it.inputs), engineOptions }));
  await bundleWorker(folder);
  await withReader(place, async (engine) => {
    for (const [number, { definition, subWorkflows }] of workflows.entries()) {
      const { definitions } = engine.forTenant(String(number));
      for (const each of [...subWorkflows, { ...definition, id: "workflow" }]) await definitions.create(each);
    }
  });

  await withWorkers(folder, places, true, disturb);
  await withWorkers(folder, places, false, () =>
    withReader(place, async (engine) => {
      const signal = AbortSignal.timeout(RECOVERY_MS);
      const note = openJournal(folder);
      for (const id of await runIds(engine)) {
        await answerUntilEnd(engine.runs, id, note, signal).catch((cause) => {
          throw new Error(`The run ${id} of ${folder} did not end.`, { cause });
        });
      }
    }),
  );

  const journal = readJournal(folder);
  const unexcused = journal.filter(({ fault }) => !fault || !excused.test(fault));
  const report = await withReader(place, (engine) => audit(engine, workflows, unexcused));
  report.violations.push(...(await check()).filter(Boolean));
  if (report.violations.length === 0) rmSync(folder, { recursive: true });
  return { ...report, outages: journal.length - unexcused.length, folder };
}

async function withReader(place, work) {
  const engine = new WorkflowEngine({
    ...optionsAt(place),
    executors: scriptedExecutors(),
    concurrency: 0,
  });
  await engine.start();
  return work(engine).finally(() => engine.stop());
}

async function withWorkers(folder, places, startsRuns, work) {
  const workers = places.map((place) => new WorkerProcess(folder, { place, startsRuns }));
  await work(workers).finally(() => Promise.all(workers.map((worker) => worker.kill())));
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
