import {
  type AgendaRow,
  type Definition,
  hasEnded,
  type RunEvent,
  type RunSummary,
  type Runs,
  type RunWrite,
  type Schedule,
  type ScheduleSlot,
  type StoreConnection,
  WorkflowEngine,
} from "@fredica/core";
import type { RunEvidence } from "../audit/evidence";
import type { Workflow } from "../workflows/workflow";
import { type Edition, editionOf } from "./author";
import type { Exchange } from "./client";
import type { LedgerRun } from "./ledger";
import { HOLD_AFTER_CANCEL_MS } from "./resource-checks";
import { SCHEDULE_ID } from "./schedule-editor";
import { conditionsFor } from "./stage";
import { apiFor } from "./switchboard";
import { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

/** What one customer knows. */
export interface Testimony {
  readonly tenantId: string | null;
  readonly exchanges: readonly Exchange[];
  readonly editions: readonly Edition[];
  readonly scheduleVersions: readonly Schedule[];
  readonly backfilled: readonly string[];
  readonly hasPruned: boolean;
  /** Nothing crashed, froze, stopped or failed. */
  readonly wasCalm: boolean;
}

/** All that a history has left behind for one customer. */
export interface Aftermath extends Testimony {
  /** By id, oldest first, with those that were pruned. */
  readonly runs: ReadonlyMap<string, RunEvidence & Reading>;
  readonly pruned: ReadonlySet<string>;
  /** The runs that heard of an effect or of usage after their end. */
  readonly heardLate: ReadonlySet<string>;
  readonly summaries: readonly RunSummary[];
  readonly slots: readonly ScheduleSlot[];
  readonly agenda: readonly (AgendaRow & { topic: string })[];
}

interface Reading extends Pick<RunEvidence, "run" | "events"> {
  /** The versions that the run says it has, the main one first. */
  readonly pinned: readonly Definition[];
}

/** Reads the store as a new process would, and trusts no engine's memory. */
export async function readAftermath(world: World, testimony: Testimony): Promise<Aftermath> {
  const { store, scenario, ledger } = world;
  const process = new VirtualProcess("reader", world.timeline, world.dice, false);
  const environment = { clock: process.clock, conditions: conditionsFor(world, process) };
  const reader = new WorkflowEngine({ store, concurrency: 0, environment });
  await reader.start();
  const { tenantId, hasPruned } = testimony;
  const { runs, schedules } = apiFor(reader, tenantId);
  const db = await store.open(() => {});
  const agenda = await readAgenda(world, db);
  const { items: summaries } = await runs.list({ limit: 100 });
  const readings = new Map<string, Reading>();
  for (const { id } of summaries.filter(({ tenant_id }) => tenant_id === tenantId))
    readings.set(id, await read(runs, id));

  // Pruned runs are put back to be audited, now that the others have shown that they can do without them.
  const pruned = new Set<string>();
  for (const run of ledger.runsOf(tenantId)) {
    if (!run.isDeleted) continue;
    await db.transact([], () => [{ run: wholeOf(run) }]);
    readings.set(run.id, await read(runs, run.id));
    pruned.add(run.id);
  }
  const isHistoryWhole = scenario.schedule && !hasPruned;
  const slots = isHistoryWhole
    ? (await schedules.history(SCHEDULE_ID, { limit: 100 })).items
    : ledger.slotsOf(tenantId);
  await db.close();
  await reader.stop();
  const heardLate = new Set(
    ledger.runsOf(tenantId).flatMap(({ id, events }) => (events.some((it) => "late" in it) ? id : [])),
  );
  return { ...testimony, runs: evidenceOf(world, testimony, readings), pruned, heardLate, summaries, slots, agenda };
}

async function read(runs: Runs, id: string): Promise<Reading> {
  const run = await runs.get(id);
  const events: RunEvent[] = [];
  if (hasEnded(run.status)) for await (const event of runs.events(id)) events.push(event);
  const { definition, sub_workflows } = await runs.definitions(id);
  return { run, events, pinned: [definition, ...sub_workflows] };
}

function wholeOf({ writes }: LedgerRun): RunWrite {
  const events = writes.flatMap((write) => write.events);
  return { ...(writes.at(-1) as RunWrite), origin: writes[0]?.origin, events, agenda: [] };
}

/** A cancelled task's share stays on the agenda, with the time at which it ends. */
async function readAgenda({ ledger, timeline }: World, db: StoreConnection): Promise<Aftermath["agenda"]> {
  const rows: Aftermath["agenda"][number][] = [];
  for (const topic of ledger.topics) for (const row of await db.readAgenda(topic, 100)) rows.push({ ...row, topic });
  return rows.filter(
    ({ topic, rank }) => !topic.startsWith("held:") || -rank > timeline.nowMs + 2 * HOLD_AFTER_CANCEL_MS,
  );
}

function evidenceOf(
  world: World,
  { exchanges, editions }: Testimony,
  readings: Map<string, Reading>,
): Aftermath["runs"] {
  const { scenario, ledger } = world;
  const runs = new Map<string, RunEvidence & Reading>();
  for (const id of ledger.runs.keys()) {
    const reading = readings.get(id);
    if (!reading) continue;
    const { from_run_id, material_id } = reading.run;
    const evidence = runs.get(from_run_id ?? "");
    runs.set(id, {
      ...reading,
      workflow: workflowOf(reading, editions, scenario.workflow),
      calls: world.calls.filter(({ runId }) => runId === id),
      sends: world.sends.filter(({ runId }) => runId === id),
      mocks: exchanges.find(({ label }) => label === material_id)?.mocks,
      settle: exchanges.find(({ runId, settle }) => runId === from_run_id && settle)?.settle,
      isFirstRun: ledger.isFirst(id),
      interruptions: scenario.interruptions,
      source: evidence && { evidence, isResumed: evidence.run.material_id === material_id },
    });
  }
  return runs;
}

/** What the author saved as the versions that a run says it has. */
function workflowOf({ pinned }: Reading, editions: readonly Edition[], { inputs }: Workflow): Workflow {
  const [definition, ...subWorkflows] = pinned.map((stored) => editionOf(stored, editions)?.content ?? stored);
  return { definition: definition as Workflow["definition"], subWorkflows, inputs };
}
