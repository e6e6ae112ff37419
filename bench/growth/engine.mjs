// The engine that scenarios measure, on SQLite with default settings, and the ways they measure it.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { SqliteStore } from "@fredica/store-sqlite";
import { median, range, scratchFolder, timed } from "../measure.mjs";

export const path = join(scratchFolder(), "bench.db");
const executors = [
  defineExecutor({ type: "STEP", run: () => ({ n: 1 }) }),
  defineExecutor({ type: "LARGE", run: ({ bytes }) => ({ n: 1, data: randomBytes(bytes * 0.75).toString("base64") }) }),
];

export async function started(options) {
  const engine = new WorkflowEngine({ store: new SqliteStore({ path }), executors, ...options });
  await engine.start();
  return engine;
}

export function heapMegabytes() {
  globalThis.gc();
  return process.memoryUsage().heapUsed / 1e6;
}

/** Also gives the longest that the event loop was held up. */
export async function watched(work) {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await sleep(5);
  const ms = await timed(work);
  await sleep(5);
  return { ms, stall: delays.max / 1e6 };
}

export async function startMany(engine, count, onStart = () => {}) {
  let left = count;
  const caller = async () => {
    while (left-- > 0) await onStart(await engine.runs.start({ workflow_def_id: "main" }));
  };
  await Promise.all(range(200).map(caller));
}

export async function medianOf(count, work) {
  const times = [];
  for (const _ of range(count)) times.push(await timed(work));
  return median(times);
}
