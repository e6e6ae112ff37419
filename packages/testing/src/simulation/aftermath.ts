import {
  type AgendaRow,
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
import type { Exchange } from "./client";
import type { LedgerRun } from "./ledger";
import { HOLD_AFTER_CANCEL_MS } from "./resource-checks";
import { SCHEDULE_ID } from "./schedule-editor";
import { conditionsFor } from "./stage";
import { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

/** What the host's code knows. */
interface Testimony {
  readonly exchanges: readonly Exchange[];
  readonly scheduleVersions: readonly Schedule[];
  readonly backfilled: readonly string[];
  /** Nothing crashed, froze, stopped or failed. */
  readonly wasCalm: boolean;
}

/** All that a history has left behind. */
export interface Aftermath extends Testimony {
  /** By id, oldest first, with those that were pruned. */
  readonly runs: ReadonlyMap<string, RunEvidence>;
  readonly pruned: ReadonlySet<string>;
  readonly summaries: readonly RunSummary[];
  readonly slots: readonly ScheduleSlot[];
  readonly agenda: readonly (AgendaRow & { topic: string })[];
}

type Reading = Pick<RunEvidence, "run" | "events">;

/** Reads the store as a new process would, and trusts no engine's memory. */
export async function readAftermath(world: World, testimony: Testimony): Promise<Aftermath> {
  const { store, scenario, ledger } = world;
  const process = new VirtualProcess("reader", world.timeline, world.dice, false);
  const environment = { clock: process.clock, conditions: conditionsFor(world, process) };
  const reader = new WorkflowEngine({ store, concurrency: 0, environment });
  await reader.start();
  const db = await store.open(() => {});
  const agenda = await readAgenda(world, db);
  const { items: summaries } = await reader.runs.list({ limit: 100 });
  const readings = new Map<string, Reading>();
  for (const { id } of summaries) readings.set(id, await read(reader.runs, id));

  // Pruned runs are put back to be audited, now that the others have shown that they can do without them.
  const pruned = new Set<string>();
  for (const run of ledger.runs.values()) {
    if (!run.isDeleted) continue;
    await db.transact([], () => [{ run: wholeOf(run) }]);
    readings.set(run.id, await read(reader.runs, run.id));
    pruned.add(run.id);
  }
  const isHistoryWhole = scenario.schedule && !scenario.incidents.some(({ kind }) => kind === "prune");
  const slots = isHistoryWhole ? (await reader.schedules.history(SCHEDULE_ID, { limit: 100 })).items : ledger.slots;
  await db.close();
  await reader.stop();
  return { ...testimony, runs: evidenceOf(world, testimony, readings), pruned, summaries, slots, agenda };
}

async function read(runs: Runs, id: string): Promise<Reading> {
  const run = await runs.get(id);
  const events: RunEvent[] = [];
  if (hasEnded(run.status)) for await (const event of runs.events(id)) events.push(event);
  return { run, events };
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

function evidenceOf(world: World, { exchanges }: Testimony, readings: Map<string, Reading>): Aftermath["runs"] {
  const { scenario, ledger } = world;
  const runs = new Map<string, RunEvidence>();
  for (const id of ledger.runs.keys()) {
    const reading = readings.get(id);
    if (!reading) continue;
    const { from_run_id, material_id } = reading.run;
    const evidence = runs.get(from_run_id ?? "");
    runs.set(id, {
      ...reading,
      workflow: scenario.workflow,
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
