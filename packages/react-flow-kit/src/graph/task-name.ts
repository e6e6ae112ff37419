import type { TaskType } from "@fredica/core/model";

const ACRONYMS = /\b(ai|api|csv|html|http|id|json|llm|mp3|mp4|ocr|pdf|sms|sql|url)\b/g;

/** The executor's own title, else "SEND_SMS" as "Send SMS". A name that is not in that style is left as its author wrote it. */
export function taskName(taskType: string, known?: TaskType): string {
  if (known?.title) return known.title;
  if (!/^[A-Z][A-Z\d_]*$/.test(taskType)) return taskType;
  const words = taskType.toLowerCase().replaceAll("_", " ");
  return taskType.charAt(0) + words.replace(ACRONYMS, (word) => word.toUpperCase()).slice(1);
}
