import { defineExecutor } from "@fredica/core";
import { estimateTokens } from "@fredica/executors-llm";
import { oneLine, type Segment, segmentSchema } from "@fredica/executors-media";
import { z } from "zod";
import { OUTPUT_LANGUAGES } from "./choices";
import { isChinese, WRITTEN_LANGUAGES } from "./languages";
import { pack } from "./pack";
import { partTokensField } from "./plan-summary";
import { subtitleOrder } from "./prompts";
import { isSoundLine, type Job, jobSchema } from "./sound-line";

/** The more lines a model gets at once, the more often it loses count. */
const BATCH_LINES = 40;
const RETRY_LINES = 5;
/** For a line's number and the JSON around it. */
const LINE_TOKENS = 10;
/** An answer may be this many times as long as its lines: a translation grows, and a model may indent its JSON. */
const GROWTH = 2;

const segmentsField = z.array(segmentSchema).describe("The transcript.");
const langCodeField = z.string().describe("The language that the model was asked for.");
const batchSchema = z.object({
  text: z.string().describe("Lines numbered from 1."),
  indexes: z.array(z.int()).describe("The segment that each line is."),
  most_lines: z.int().optional().describe("One more than it has, so that an answer with too many still shows it."),
});
type Batch = z.infer<typeof batchSchema>;

const answerSchema = z.object({ lines: z.array(z.object({ line: z.int(), text: z.string() })) });
const answeredBatches = {
  segments: segmentsField,
  batches: z.array(batchSchema).describe("What the model was asked."),
  answers: z.array(answerSchema).describe("Its answer to each batch."),
  job: jobSchema.optional().describe("From BATCH_SUBTITLES. With it, each line's words are checked too."),
};

const rewrittenSchema = z.array(z.object({ index: z.int(), text: z.string() }));
type Rewritten = z.infer<typeof rewrittenSchema>;

export const batchSubtitles = defineExecutor({
  type: "BATCH_SUBTITLES",
  hidden: true,
  description: "Groups a transcript's lines so that the model has room to give each group back rewritten.",
  effects: "none",
  input: z.strictObject({
    segments: segmentsField,
    part_tokens: partTokensField,
    answer_tokens: z.int().describe("LLM_SPLIT's answer_tokens."),
    lang_code: z.string().default("und").describe("The transcript's language."),
    output_language: z.enum(OUTPUT_LANGUAGES).default("auto").describe("The language to write in."),
  }),
  output: z.object({
    batches: z.array(batchSchema).describe("In order. A line too long for any batch is in none."),
    job: jobSchema.describe("What is to be done with them."),
    order: z.string().describe("The same, as a prompt says it."),
  }),
  run({ segments, part_tokens, answer_tokens, lang_code, output_language }) {
    const usual = isChinese(lang_code) ? "zh" : "en";
    const wanted = output_language === "auto" ? usual : output_language;
    // A text too short to show its language is taken to be English.
    const job = { lang_code: wanted, translates: wanted !== (lang_code === "und" ? "en" : lang_code) };
    const budget = Math.min(part_tokens, answer_tokens / GROWTH);
    const costs = segments.map(({ text }) => estimateTokens(text) + LINE_TOKENS);
    const costOf = (index: number): number => costs[index] as number;
    const fitting = [...segments.keys()].filter((index) => costOf(index) <= budget && segments[index]?.text.trim());
    return {
      batches: pack(fitting, costOf, budget, BATCH_LINES).map((indexes) => toBatch(indexes, segments)),
      job,
      order: subtitleOrder(WRITTEN_LANGUAGES[wanted], job.translates),
    };
  },
});

export const checkSubtitles = defineExecutor({
  type: "CHECK_SUBTITLES",
  hidden: true,
  description: "Keeps the answers that have exactly the lines asked for, and makes smaller batches of the rest.",
  effects: "none",
  input: z.strictObject(answeredBatches),
  output: z.object({
    rewritten: rewrittenSchema.describe("The lines that came back well."),
    batches: z.array(batchSchema).describe("The lines to ask for again."),
  }),
  run({ segments, batches, answers, job }) {
    const { rewritten, failed } = judge(segments, batches, answers, job);
    const smaller = failed.flatMap((indexes) => pack(indexes, () => 1, RETRY_LINES));
    return { rewritten, batches: smaller.map((indexes) => toBatch(indexes, segments)) };
  },
});

export const finishSubtitles = defineExecutor({
  type: "FINISH_SUBTITLES",
  hidden: true,
  description: "Puts the model's lines at the transcript's times. A line that it got wrong twice keeps its own words.",
  effects: "none",
  input: z.strictObject({
    ...answeredBatches,
    rewritten: rewrittenSchema.describe("From CHECK_SUBTITLES."),
    lang_code: langCodeField,
  }),
  output: z.object({
    lang_code: langCodeField,
    segments: z.array(segmentSchema).describe("One for each of the transcript's, with the same times."),
    unchanged: z.int().describe("How many the model did not rewrite."),
  }),
  run({ segments, batches, answers, job, rewritten, lang_code }) {
    const texts = new Map(
      [...rewritten, ...judge(segments, batches, answers, job).rewritten].map(({ index, text }) => [index, text]),
    );
    return {
      lang_code,
      segments: segments.map((segment, index) => ({ ...segment, text: texts.get(index) ?? segment.text })),
      unchanged: segments.length - texts.size,
    };
  },
});

function toBatch(indexes: number[], segments: readonly Segment[]): Batch {
  const lines = indexes.map((index, position) => `[${position + 1}] ${oneLine(segments[index]?.text ?? "")}\n`);
  return { text: lines.join(""), indexes, most_lines: indexes.length + 1 };
}

/**
 * One missing, empty or misnumbered line spoils its whole batch, as its neighbours' words may have shifted too. So do
 * wrong words in most of its lines.
 */
function judge(
  segments: readonly Segment[],
  batches: readonly Batch[],
  answers: readonly z.infer<typeof answerSchema>[],
  job: Job | undefined,
): { rewritten: Rewritten; failed: number[][] } {
  const rewritten: Rewritten = [];
  const failed: number[][] = [];
  for (const [position, batch] of batches.entries()) {
    const lines = answers[position]?.lines ?? [];
    // Some models copy the label into the text.
    const texts = new Map(
      lines.map(({ line, text }) => [line, oneLine(text).replace(new RegExp(`^\\[${line}] ?`), "")]),
    );
    const found = batch.indexes.map((index, place) => ({ index, text: texts.get(place + 1) ?? "" }));
    const isWhole = lines.length === found.length && found.every(({ text }) => text !== "");
    const sound = found.filter(({ index, text }) => !job || isSoundLine(segments[index]?.text ?? "", text, job));
    const kept = isWhole && sound.length * 2 >= found.length ? sound : [];
    rewritten.push(...kept);
    failed.push(batch.indexes.filter((index) => !kept.some((line) => line.index === index)));
  }
  return { rewritten, failed };
}
