// A worker with the task types that its arguments name: `node worker.mjs PACK REPORT`.
import { hostname } from "node:os";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { cluster } from "./connect.mjs";

const self = `${hostname()}/${process.pid}`;

const executors = [
  defineExecutor({
    type: "PACK",
    effects: "none",
    run: async ({ text }) => ({ bytes: (await promisify(gzip)(text)).length, by: self }),
  }),
  defineExecutor({
    type: "REPORT",
    effects: "none",
    run: ({ packed }) => ({
      total_bytes: packed.reduce((total, { bytes }) => total + bytes, 0),
      packed_by: [...new Set(packed.map(({ by }) => by))],
      reported_by: self,
    }),
  }),
].filter(({ type }) => process.argv.includes(type));

if (executors.length === 0) {
  console.error("Name this worker's task types: PACK, REPORT or both.");
  process.exit(2);
}

const engine = new WorkflowEngine({ ...cluster, executors, concurrency: 4 });
engine.on("error", (error) => console.error(error.message));
await engine.start();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => engine.stop({ graceMs: 30_000 }));
console.log(`${self} takes ${executors.map(({ type }) => type).join(" and ")}`);
