import { WorkflowEngine } from "@fredica/core";

/** A started engine, for the tests and the benchmarks. */
export async function startChainEngine(options) {
  const engine = new WorkflowEngine({ concurrency: 2, ...options });
  await engine.start();
  /** Runs tasks, each `[id, task_type, payload_tpl, more fields]`, one after another. Gives the ended run. */
  async function runChain(tasks) {
    const nodes = tasks.map(([id, task_type, payload_tpl, more]) => ({
      id,
      type: "TASK",
      task_type,
      payload_tpl,
      ...more,
    }));
    const edges = nodes.slice(1).map(({ id }, index) => ({ source_node_id: nodes[index].id, target_node_id: id }));
    const definition = await engine.definitions.create({ name: "Media", nodes, edges });
    return engine.runs.wait((await engine.runs.start({ workflow_def_id: definition.id })).id);
  }
  return { engine, runChain };
}
