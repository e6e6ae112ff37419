// The variant is a PostgreSQL URL. With "apart" after it, one engine starts and awaits the runs and another does them.
import { defineExecutor } from "@fredica/core";
import { chain, complete } from "../shapes.mjs";
import { runWorkload, variant as url } from "../workloads.mjs";
import { startEngine } from "./engine.mjs";

const steps = {};
const executors = ["warm", "main"].map((type) => defineExecutor({ type, run: () => steps[type]() }));
const worker = await startEngine(url, { executors });
const caller = process.argv[4] === "apart" ? await startEngine(url, { concurrency: 0 }) : worker;

await runWorkload({
  async chain(name, length, step) {
    steps[name] = step;
    const { id } = await caller.definitions.create({ name, ...chain(length, name) });
    return () => complete(caller, id, {});
  },
});
