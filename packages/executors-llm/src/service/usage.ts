import type { TaskContext } from "@fredica/core";
import * as z from "zod";

const count = z.number().nonnegative().optional().catch(undefined);
const details = z.object({ cached_tokens: count, reasoning_tokens: count }).optional().catch(undefined);

const usage = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  prompt_tokens_details: details,
  completion_tokens_details: details,
  // DeepSeek's and Moonshot's names for cached tokens.
  prompt_cache_hit_tokens: count,
  cached_tokens: count,
  // The image endpoint's names.
  input_tokens: count,
  output_tokens: count,
});

/** Records a reply's `usage` under one set of names. An odd one is left out: it must not cost a good answer. */
export function recordUsage(reported: unknown, task: TaskContext): void {
  const { data } = usage.safeParse(reported);
  if (!data) return;
  const amounts = Object.entries({
    input_tokens: data.prompt_tokens ?? data.input_tokens,
    output_tokens: data.completion_tokens ?? data.output_tokens,
    cached_input_tokens:
      data.prompt_tokens_details?.cached_tokens ?? data.prompt_cache_hit_tokens ?? data.cached_tokens,
    reasoning_tokens: data.completion_tokens_details?.reasoning_tokens,
  }).filter((entry): entry is [string, number] => Boolean(entry[1]));
  if (amounts.length > 0) task.recordUsage(Object.fromEntries(amounts));
}
