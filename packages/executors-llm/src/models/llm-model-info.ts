import { defineExecutor } from "@fredica/core";
import * as z from "zod";
import type { Host } from "../host";
import { capability } from "./capability";
import { modelId } from "./model-catalog";

export function llmModelInfo(host: Host) {
  return defineExecutor({
    type: "LLM_MODEL_INFO",
    hidden: true,
    description: "Says whether the host has a chat model and what it can do, without calling it",
    effects: "none",
    input: z.strictObject({ model_id: modelId }),
    output: z.object({
      available: z.boolean(),
      model_id: z.string().nullable(),
      capabilities: z.array(capability),
      context_window: z.int().nullable(),
      max_output_tokens: z.int().nullable(),
    }),
    async run({ model_id }, task) {
      const model = await host.models.find(model_id, "chat", task);
      return {
        available: model !== undefined,
        model_id: model?.id ?? null,
        capabilities: [...(model?.capabilities ?? [])],
        context_window: model?.context_window ?? null,
        max_output_tokens: model?.max_output_tokens ?? null,
      };
    },
  });
}
