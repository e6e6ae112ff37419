import { defineExecutor } from "@fredica/core";
import { oneLine, type Segment, segmentSchema } from "@fredica/executors-media";
import { z } from "zod";
import { languageName } from "../language-name";
import { OUTPUT_LANGUAGES } from "./choices";
import { languageOf, WRITTEN_LANGUAGES } from "./languages";

const OPENINGS: Record<string, string> = { en: '"This video"', zh: '"这个视频"' };
const MOST_CHAPTERS = 15;
const MAX_TITLE_CHARACTERS = 60;
/** A word of summary, with its share of the topics and chapters, is about 4 tokens, and 4 summaries should fit a part. */
const TOKENS_PER_WORD_ASKED = 16;

export const sizeSchema = z.object({ words: z.int(), topics: z.int(), chapters: z.int() });
type Size = z.infer<typeof sizeSchema>;

/** About one for each two minutes. Allowed more, a small model makes a chapter of every line. */
export function mostChapters(segments: readonly Segment[]): number {
  const seconds = (segments.at(-1)?.end ?? Number.POSITIVE_INFINITY) - (segments[0]?.start ?? 0);
  return Math.min(MOST_CHAPTERS, Math.max(3, Math.ceil(seconds / 120)));
}

/** How much to ask for. A summary that is only one of several must leave room for the others. */
export function summarySize(summaries: number, partTokens: number, chapters = MOST_CHAPTERS): Size {
  if (summaries === 1) return { words: 250, topics: 8, chapters };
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
    segments: z.array(segmentSchema).default([]).describe("The transcript."),
    lang_code: z.string().default("und").describe("The language to assume if its text does not show it."),
  }),
  output: z.object({
    title: z.string().describe("The title, short enough for a prompt."),
    language: z.string().describe("The language, as a prompt names it."),
    opening: z.string().describe("The summary's first words, as a prompt gives them."),
    lang_code: z.string().describe('Its code, or "und".'),
    size: sizeSchema.describe("The most that each part's summary should hold."),
  }),
  async run({ title, output_language, count, part_tokens, segments, lang_code }) {
    const code = output_language === "auto" ? await languageOf(segments, lang_code) : output_language;
    const named = code === "und" ? "the same language as the text above" : languageName(code);
    return {
      title: [...oneLine(title)].slice(0, MAX_TITLE_CHARACTERS).join(""),
      language: output_language === "auto" ? named : WRITTEN_LANGUAGES[output_language],
      opening: OPENINGS[code] ?? 'that language\'s words for "This video"',
      lang_code: code,
      size: summarySize(count, part_tokens, mostChapters(segments)),
    };
  },
});
