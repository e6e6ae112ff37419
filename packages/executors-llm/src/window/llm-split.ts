import { defineExecutor } from "@fredica/core";
import { isObject } from "@fredica/core/internal";
import * as z from "zod";
import { failure } from "../failure";
import type { Host } from "../host";
import { modelId } from "../models/model-catalog";
import { splitSegments, splitText } from "./split";

const ASSUMED_WINDOW = 8192;
const ASSUMED_ANSWER_TOKENS = 2048;
const MIN_PART_TOKENS = 32;

const input = z.strictObject({
  model_id: modelId,
  text: z.string().nullish().describe("Text to split between paragraphs or sentences"),
  segments: z
    .array(z.union([z.string(), z.object({ text: z.string() })]))
    .nullish()
    .describe("Instead of text: a transcript's segments, which become numbered lines"),
  reserve_tokens: z.int().nonnegative().nullish().describe("Room for the rest of the prompt. Default 512"),
  max_part_tokens: z.int().min(MIN_PART_TOKENS).nullish().describe("A limit below the one that the window sets"),
});

const output = z.object({
  parts: z.array(z.object({ text: z.string(), first: z.int().optional(), last: z.int().optional() })),
  count: z.int(),
  part_tokens: z.int().describe("The most that a part may hold"),
  answer_tokens: z.int().describe("The room that is left for an answer"),
});

export function llmSplit(host: Host) {
  return defineExecutor({
    type: "LLM_SPLIT",
    title: "Split long text",
    category: "AI",
    icon: "file",
    description: "Splits long text into parts that each fit a model's context window",
    effects: "none",
    input,
    output,
    validate: (template) => (isObject(template) ? host.models.check(template.model_id, { kind: "chat" }) : []),
    async run({ model_id, text, segments, reserve_tokens, max_part_tokens }, task) {
      if ((text == null) === (segments == null)) throw failure("payload_invalid", "Give either `text` or `segments`.");
      const model = await host.models.require(model_id, { kind: "chat" }, task);
      const window = model.context_window ?? ASSUMED_WINDOW;
      const answer = Math.min(model.max_output_tokens ?? ASSUMED_ANSWER_TOKENS, Math.floor(window / 2));
      const room = window - answer - (reserve_tokens ?? 512);
      if (room < MIN_PART_TOKENS) {
        throw failure(
          "llm_context_exceeded",
          `The ${window} tokens of model "${model.id}" leave no room for text beside its answer and \`reserve_tokens\`.`,
        );
      }
      const budget = Math.min(room, max_part_tokens ?? room);
      const lines = segments?.map((segment) => (typeof segment === "string" ? segment : segment.text));
      // A secret that a cut goes through could no longer be recognised.
      const parts = lines ? splitSegments(task.mask(lines), budget) : splitText(task.mask(text ?? ""), budget);
      return { parts, count: parts.length, part_tokens: budget, answer_tokens: answer };
    },
  });
}
