import { WorkflowEngine } from "@fredica/core";
import { llmExecutors } from "@fredica/executors-llm";
import { mediaExecutors } from "@fredica/executors-media";
import { MemoryStore } from "@fredica/store-memory";
import { onTestFinished } from "vitest";
import { systemDefinitions, videoPipeline, workflowExecutors } from "../src";

/** A host with the built-in workflows, for one test. `replace` gives executors that stand in for the packs' own. */
export async function startHost(
  root,
  { models = [], secrets = {}, replace = [], isShared = false, engine: options = {}, ...media } = {},
) {
  const roots = isShared ? [{ shared: root }] : [root].flat();
  const all = [...mediaExecutors({ roots, ...media }), ...llmExecutors({ models }), ...workflowExecutors({ roots })];
  const engine = new WorkflowEngine({
    store: new MemoryStore(),
    executors: [...new Map([...all, ...replace].map((executor) => [executor.type, executor])).values()],
    systemDefinitions,
    secrets,
    ...options,
  });
  await engine.start();
  onTestFinished(() => engine.stop());
  const ended = async (starting) => engine.runs.wait((await starting).id);
  return {
    engine,
    run: (inputs, workflow_def_id = videoPipeline.id, more = {}) =>
      ended(engine.runs.start({ workflow_def_id, inputs, ...more })),
    resume: (run) => ended(engine.runs.resume(run.id)),
  };
}

const recordOf = (run, id) => run.nodes.find(({ node_def_id }) => node_def_id === id);
export const statusOf = (run, id) => recordOf(run, id)?.status;
export const resultOf = (run, id) => recordOf(run, id)?.result;
