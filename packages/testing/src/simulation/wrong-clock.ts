import { WorkflowEngine } from "@fredica/core";
import type { ClockError } from "./scenario";
import { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

const ID = "ticker";
/** Longer than the engine sleeps between two looks at the clock. */
const RECOVERY_MS = 32_000;
const EVERY_MS = 10_000;

/** Runs a schedule through clock errors. It comes after the history, whose other invariants need a true clock. */
export async function outlastClockErrors(world: World, errors: readonly ClockError[]): Promise<void> {
  const { timeline, store } = world;
  const { clock } = new VirtualProcess("ticker", timeline, world.dice, false);
  let offsetMs = 0;
  const start = async (): Promise<WorkflowEngine> => {
    const environment = { clock: { ...clock, now: () => clock.now() + offsetMs } };
    const started = new WorkflowEngine({ store, environment, concurrency: 0, firesSchedules: true });
    started.on("error", ({ message }) => world.tell(message));
    await started.start();
    return started;
  };
  let engine = await start();
  await engine.definitions.create({ id: ID, name: ID, nodes: [{ id: "end", type: "MERGE" }] });
  await engine.schedules.create({ id: ID, workflow_def_id: ID, cron: `*/${EVERY_MS / 1000} * * * * *` });

  for (const { byMs, lastsMs, restarts } of errors) {
    world.tell(`the clock is off by ${byMs} ms`);
    offsetMs = byMs;
    await timeline.sleep(lastsMs);
    if (restarts) await engine.stop();
    offsetMs = 0;
    if (restarts) engine = await start();
    await timeline.sleep(RECOVERY_MS);
    const slot = Math.floor(timeline.nowMs / EVERY_MS - 0.1) * (EVERY_MS / 1000);
    const started = (await engine.schedules.history(ID, { limit: 1000 })).items.filter(({ run_id }) => run_id);
    if (!started.some(({ scheduled_at }) => scheduled_at === slot)) {
      world.violate("a schedule goes on once its clock is right", `the slot at ${slot} has no run`);
    }
    const { items: runs } = await engine.runs.list({ workflow_def_id: ID, limit: 1000 });
    if (runs.length !== started.length) {
      world.violate("a wrong clock repeats no slot", `${started.length} slots started ${runs.length} runs`);
    }
  }
  await engine.stop();
}
