import type { TaskContext, WorkflowEngine } from "@fredica/core";

const NEEDS_CHAT_MODEL = new Set(["LLM_CALL", "LLM_SPLIT"]);

/** Whether the workflow in this run's slot asks a chat model. With no engine to look it up in, it is taken to. */
export async function slotNeedsModel(engine: WorkflowEngine | undefined, task: TaskContext): Promise<boolean> {
  if (!engine) return true;
  const { runs } = task.tenantId === null ? engine : engine.forTenant(task.tenantId);
  const { sub_workflows } = await runs.definitions(task.runId);
  const nodes = sub_workflows.flatMap((workflow) => workflow.nodes);
  return nodes.some((node) => node.type === "TASK" && NEEDS_CHAT_MODEL.has(node.task_type));
}
