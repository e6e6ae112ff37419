import type { TaskContext } from "@fredica/core";

const NEEDS_CHAT_MODEL = new Set(["LLM_CALL", "LLM_SPLIT"]);

/** Whether the workflow in this run's slot asks a chat model. */
export async function slotNeedsModel(task: TaskContext): Promise<boolean> {
  const { sub_workflows } = await task.definitions();
  const nodes = sub_workflows.flatMap((workflow) => workflow.nodes);
  return nodes.some((node) => node.type === "TASK" && NEEDS_CHAT_MODEL.has(node.task_type));
}
