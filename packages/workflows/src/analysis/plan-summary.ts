import { defineExecutor } from "@fredica/core";
import { oneLine } from "@fredica/executors-media";
import { z } from "zod";
import { OUTPUT_LANGUAGES } from "./choices";

const LANGUAGES = { auto: "the same language as the text that you get", zh: "Simplified Chinese", en: "English" };
const MAX_TITLE_CHARACTERS = 60;
/** A word of summary, with its share of the topics and chapters, is about 4 tokens, and 4 summaries should fit a part. */
const TOKENS_PER_WORD_ASKED = 16;

export const sizeSchema = z.object({ words: z.int(), topics: z.int(), chapters: z.int() });
type Size = z.infer<typeof sizeSchema>;

/** How much to ask for. A summary that is only one of several must leave room for the others. */
export function summarySize(summaries: number, partTokens: number): Size {
  if (summaries === 1) return { words: 250, topics: 8, chapters: 15 };
  const words = Math.min(250, Math.max(30, Math.floor(partTokens / TOKENS_PER_WORD_ASKED)));
  return { words, topics: Math.ceil(words / 40), chapters: Math.ceil(words / 25) };
}

export const partTokensField = z.int().positive().describe("LLM_SPLIT's part_tokens.");

export const planSummary = defineExecutor({
  type: "PLAN_SUMMARY",
  hidden: true,
  description: "Works out the language and the length to ask a model for.",
  effects: "none",
  input: z.strictObject({
    title: z.string().describe("The video's title."),
    output_language: z.enum(OUTPUT_LANGUAGES).describe("The language to write in."),
    count: z.int().describe("LLM_SPLIT's count."),
    part_tokens: partTokensField,
  }),
  output: z.object({
    title: z.string().describe("The title, short enough for a prompt."),
    language: z.string().describe("The language, as a prompt names it."),
    size: sizeSchema.describe("The most that each part's summary should hold."),
  }),
  run: ({ title, output_language, count, part_tokens }) => ({
    title: [...oneLine(title)].slice(0, MAX_TITLE_CHARACTERS).join(""),
    language: LANGUAGES[output_language],
    size: summarySize(count, part_tokens),
  }),
});
