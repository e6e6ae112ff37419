// Called as `for-each.mjs URL WORKERS ITEMS`, it starts the workers as processes of their own, and times one run.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { answer, range, timed } from "../measure.mjs";
import { complete, task } from "../shapes.mjs";
import { startEngine } from "./engine.mjs";

const TASK_MS = 50;
const CONCURRENCY = 32;
const [url, workers, items] = process.argv.slice(2);

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
const sum = (values) => values.reduce((total, value) => total + value, 0);

async function work() {
  const calls = [];
  const run = ({ index }) => {
    calls.push({ index, cpuMs: cpuMs() });
    return sleep(TASK_MS, index);
  };
  await startEngine(url, { executors: [{ type: "SLEEP", run }], concurrency: CONCURRENCY });
  process.on("message", () => process.send(calls));
  process.on("disconnect", () => process.exit());
  process.send("ready");
}

async function time() {
  const children = range(Number(workers)).map(() => fork(fileURLToPath(import.meta.url), [url]));
  const replies = () => Promise.all(children.map(async (child) => (await once(child, "message"))[0]));
  await replies();
  const engine = await startEngine(url, { concurrency: 0 });
  const each = task("each", "SLEEP", { for_each: "%inputs.items%", payload_tpl: { index: "%index%" } });
  const { id } = await engine.definitions.create({ name: "Each", nodes: [each] });
  const count = Number(items);
  const ms = await timed(() => complete(engine, id, { items: range(count) }));

  for (const child of children) child.send("report");
  const reports = await replies();
  if (reports.flat().length !== count)
    throw new Error(`${count} items should have run, and ${reports.flat().length} did.`);
  const cpuPerItem = (from, to) => {
    const spans = reports.map((calls) => calls.filter(({ index }) => index >= from * count && index < to * count));
    return sum(spans.map((calls) => (calls.at(-1)?.cpuMs ?? 0) - (calls[0]?.cpuMs ?? 0))) / ((to - from) * count);
  };
  answer({ ms, earlyCpuMs: cpuPerItem(0.2, 0.4), lateCpuMs: cpuPerItem(0.8, 1) });
}

await (workers ? time() : work());
