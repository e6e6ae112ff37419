// The program that the stored data belongs to. Released data names these task types, so only ever add to them.
import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { SavedModels } from "@fredica/executors-llm";
import { Networks } from "@fredica/network";

export const SECRET_KEY = "a key for test data, and for nothing else";
export const TENANT = "acme";

const pipeline = {
  id: "sys_pipeline",
  name: "A built-in workflow",
  nodes: [
    { id: "first", type: "TASK", task_type: "ECHO", payload_tpl: { word: "%inputs.word%" } },
    { id: "slot", type: "SUB_WORKFLOW", sub_def_id: "sys_filling", input_mapping: { word: "%context.first.word%" } },
  ],
  edges: [{ source_node_id: "first", target_node_id: "slot" }],
  output: "%context.slot%",
};
const filling = { id: "sys_filling", name: "Its slot", nodes: [{ id: "idle", type: "TASK", task_type: "ECHO" }] };

/** `trouble(kind)` is awaited wherever a task is to hang or fail while the data is written. */
function executorsWith(trouble, note) {
  const executor = (type, effects, run) =>
    defineExecutor({
      type,
      effects,
      async run(payload, task) {
        note({ run_id: task.runId, node_id: task.nodeId, payload });
        await run?.(payload, task);
        return payload;
      },
    });
  return [
    executor("ECHO", "none", (_, task) => {
      task.log("Echoed.");
      task.recordUsage({ words: 1 });
    }),
    executor("HOLD", "repeatable", () => trouble("hang")),
    executor("FLAKY", "repeatable", () => trouble("fail")),
    executor("SEND", "once", async ({ second }, task) => {
      const send = (key, kind) =>
        task.once(key, async () => {
          note({ run_id: task.runId, effect: key });
          if (kind) await trouble(kind);
          return `${key} receipt`;
        });
      await send("first");
      await send("second", second);
    }),
    executor("COUNT", "repeatable", async (payload) => {
      if (payload.count === 2) await trouble("hang");
      payload.count += 1;
      payload.again = payload.count < 4 ? payload.count : null;
      payload.total = payload.count < 4 ? null : payload.count;
    }),
    executor("LATER", "none"),
  ];
}

/** A started engine. `calls` gathers each call of a task and of an effect. With `concurrency: 0` it advances nothing. */
export async function startHost(store, { trouble = () => {}, without = undefined, ...options } = {}) {
  const calls = [];
  const engine = new WorkflowEngine({
    store,
    secretKey: SECRET_KEY,
    systemDefinitions: [filling, pipeline],
    executors: executorsWith(trouble, (call) => calls.push(call)).filter(({ type }) => type !== without),
    ...options,
  });
  await engine.start();
  const networks = new Networks({ engine, carriesOn: options.concurrency !== 0 });
  await networks.start();
  return {
    engine,
    networks,
    models: new SavedModels({ engine: () => engine }),
    calls,
    async stop() {
      await networks.stop();
      await engine.stop({ graceMs: 0 });
    },
  };
}
