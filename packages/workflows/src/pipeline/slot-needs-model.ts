import type { TaskContext, WorkflowNode } from "@fredica/core";

const NEEDS_CHAT_MODEL = new Set(["LLM_CALL", "LLM_SPLIT"]);

/** Whether the workflow in this run's `ai_analysis` slot asks a chat model. */
export async function slotNeedsModel(task: TaskContext): Promise<boolean> {
  const { definition, sub_workflows } = await task.definitions();
  const asksModel = (node: WorkflowNode): boolean =>
    node.type === "SUB_WORKFLOW"
      ? sub_workflows.some(({ id, nodes }) => id === node.sub_def_id && nodes.some(asksModel))
      : node.type === "TASK" && NEEDS_CHAT_MODEL.has(node.task_type);
  return definition.nodes.some((node) => node.id === "ai_analysis" && asksModel(node));
}
