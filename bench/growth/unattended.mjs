// Scenarios for what a server does by itself: approvals, schedules, resources, effects and pruning.
import { setTimeout as sleep } from "node:timers/promises";
import { defineExecutor } from "@fredica/core";
import { range, timed } from "../measure.mjs";
import { chain, complete, task } from "../shapes.mjs";
import { medianOf, started, startMany } from "./engine.mjs";

const approval = { nodes: [{ id: "ask", type: "WAIT", timeout_ms: 86_400_000 }] };
const define = (engine, shape, id = "main") => engine.definitions.create({ id, name: id, ...shape });

async function shareOfCore(seconds) {
  await sleep(1000);
  const before = process.cpuUsage();
  await sleep(seconds * 1000);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (seconds * 10_000);
}

export const UNATTENDED = {
  async approvals(size) {
    const engine = await started();
    await define(engine, approval);
    const ids = [];
    await startMany(engine, size, ({ id }) => ids.push(id));
    const answer = await medianOf(501, () => engine.runs.signal({ run_id: ids.pop(), node_id: "ask", value: 1 }));
    for (const id of ids) await engine.runs.cancel(id);
    return { "answer one, ms": answer, "prune all, ms": await timed(() => engine.runs.prune({ keep_last: 0 })) };
  },

  async resources(size) {
    const engine = await started({ resources: { gpu: 4 } });
    const items = (resources) => ({ nodes: [task("a", "STEP", { for_each: range(size), resources })] });
    const timeItems = async (id, resources) => {
      await define(engine, items(resources), id);
      return timed(() => complete(engine, id));
    };
    await define(engine, { nodes: [task("a", "STEP", { resources: ["gpu"] })] });
    return {
      "as items, ms": await timeItems("shared", ["gpu"]),
      "as items that each have their own too, ms": await timeItems("own", ["gpu", "account:%item%"]),
      "as runs, ms": await timed(() => Promise.all(range(size).map(() => complete(engine, "main")))),
    };
  },

  async effects(size) {
    const send = defineExecutor({ type: "SEND", run: (_payload, { once }) => once("mail", () => ({ id: 1 })) });
    const engine = await started({ executors: [send] });
    await define(engine, chain(size, "SEND"));
    return {
      "dry run, ms": await timed(async () => {
        await engine.runs.wait((await engine.runs.start({ workflow_def_id: "main", dry_run: true })).id);
      }),
      "run, ms": await timed(() => complete(engine, "main")),
    };
  },

  async idle(seconds) {
    const engine = await started();
    const empty = await shareOfCore(seconds);
    await define(engine, approval);
    await startMany(engine, 10_000);
    const hour = (new Date().getUTCHours() + 12) % 24;
    for (const n of range(1000))
      await engine.schedules.create({ workflow_def_id: "main", cron: `${n % 60} ${hour} * * *` });
    return {
      "empty, % of a core": empty,
      "with 10,000 waiting runs and 1,000 schedules, % of a core": await shareOfCore(seconds),
    };
  },
};
