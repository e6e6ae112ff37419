import { setTimeout } from "node:timers/promises";
import { defineExecutor, TaskError } from "@fredica/core";
import { MARKUP } from "./markup.mjs";

const tried = new Set();
const isFirst = (key) => !tried.has(key) && tried.add(key);

const echo = defineExecutor({ type: "ECHO", effects: "none", run: (payload) => payload });

const flaky = defineExecutor({
  type: "FLAKY",
  effects: "repeatable",
  run(payload, task) {
    task.log("Asking the warehouse.");
    if (isFirst(task.idempotencyKey)) throw new TaskError("warehouse_down", "The warehouse did not <b>answer</b>.");
    return payload;
  },
});

const charge = defineExecutor({
  type: "CHARGE",
  run: (_payload, task) =>
    task.once("charge-card", () => {
      if (isFirst(task.idempotencyKey)) throw new Error("The bank hung up.");
      return "charged again";
    }),
});

/** Goes on until it is cancelled. */
const write = defineExecutor({
  type: "WRITE",
  effects: "none",
  run: (_payload, task) =>
    new Promise((resolve) => {
      const timer = setInterval(() => {
        task.progress(0.4, "Chapter two");
        task.emit({ text: "and so on, " });
      }, 100);
      task.signal.addEventListener("abort", () => resolve(clearInterval(timer)));
    }),
});

/** Fails once, and then says markup in every way that a task can until it is cancelled. */
const speak = defineExecutor({
  type: "SPEAK",
  effects: "none",
  async run(_payload, task) {
    task.log(`log ${MARKUP}`);
    if (isFirst(task.idempotencyKey)) throw new Error(`error ${MARKUP}`);
    while (!task.signal.aborted) {
      task.progress(0.5, `progress ${MARKUP}`);
      // A model's tokens cut a tag anywhere.
      for (const text of `text ${MARKUP}`.match(/.{1,7}/g)) task.emit({ text });
      task.emit({ reasoning: `reasoning ${MARKUP}` });
      task.emit({ note: `item ${MARKUP}` });
      await setTimeout(200);
    }
  },
});

export default { executors: [echo, flaky, charge, write, speak], resources: { gpu: 1 }, allowHosts: ["127.0.0.1"] };
