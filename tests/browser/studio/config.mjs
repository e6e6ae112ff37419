import { defineExecutor, TaskError } from "@fredica/core";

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

export default { executors: [echo, flaky, charge, write], resources: { gpu: 1 }, allowHosts: ["127.0.0.1"] };
