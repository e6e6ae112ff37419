import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineExecutor } from "@fredica/core";
import { z } from "zod";

const place = (): { pid: number; cwd: string } => ({ pid: process.pid, cwd: process.cwd() });

const where = defineExecutor({
  type: "WHERE",
  effects: "none",
  async run(payload: object, task) {
    task.log("Looking around.");
    return { ...payload, ...place() };
  },
});

const hold = defineExecutor({
  type: "HOLD",
  effects: "none",
  input: z.object({ until: z.string() }),
  async run({ until }, task) {
    task.log("Holding.");
    task.progress(0.5, "Halfway");
    while (!existsSync(until)) await sleep(10, undefined, { signal: task.signal });
    return place();
  },
});

const send = defineExecutor({
  type: "SEND",
  input: z.object({ text: z.string() }),
  run: ({ text }, task) =>
    task.once("mail", async () => {
      appendFileSync("sent.txt", `${text}\n`);
      if (process.env.HANG_UP) throw new Error("The line went dead.");
      return { id: 1 };
    }),
});

export default { executors: [where, hold, send] };
