import { defineExecutor } from "@fredica/core";
import { estimateTokens } from "@fredica/executors-llm";
import { languageCode, oneLine, segmentSchema } from "@fredica/executors-media";
import { z } from "zod";
import { pack } from "./pack";
import { partTokensField, sizeSchema, summarySize } from "./plan-summary";

const summarySchema = z.object({
  summary: z.string(),
  topics: z.array(z.string()),
  chapters: z.array(z.object({ line: z.int(), title: z.string() })),
});
type Summary = z.infer<typeof summarySchema>;

/** It holds either the transcript's lines from `first` to `last`, or summaries with these `chapters`. */
const requestSchema = z.object({
  text: z.string(),
  first: z.int().optional(),
  last: z.int().optional(),
  chapters: summarySchema.shape.chapters.optional(),
  size: sizeSchema.optional(),
});
type Request = z.infer<typeof requestSchema>;

const roundSchema = z.object({
  parts: z.array(requestSchema).describe("What to ask the model. Empty once one summary is left."),
  kept: z
    .array(summarySchema.nullable())
    .optional()
    .describe("The summaries in order, with null where the answer to a part belongs."),
});

const answeredRound = {
  round: roundSchema.describe("The result of LLM_SPLIT, or of the last GROUP_SUMMARIES."),
  answers: z.array(summarySchema).describe("The model's answer to each of its parts."),
};

export const groupSummaries = defineExecutor({
  type: "GROUP_SUMMARIES",
  hidden: true,
  description: "Groups the summaries of a transcript's parts into requests that each fit the model's window.",
  effects: "none",
  input: z.strictObject({ ...answeredRound, part_tokens: partTokensField }),
  output: roundSchema,
  run({ round, answers, part_tokens }) {
    const summaries = summariesAfter(round, answers);
    if (summaries.length <= 1) return { parts: [], kept: summaries };
    const tokensOf = (summary: Summary): number => estimateTokens(asNotes(summary));
    const groups = pack(summaries, tokensOf, part_tokens);
    // When no two fit together, the way on is to have each shortened.
    const isStuck = groups.length === summaries.length;
    const isAsked = (group: Summary[]): boolean =>
      group.length > 1 || (isStuck && tokensOf(group[0] as Summary) <= part_tokens);
    return {
      parts: groups.filter(isAsked).map((group) => ({
        text: group.map(asNotes).join(""),
        chapters: group.flatMap(({ chapters }) => chapters),
        size: summarySize(groups.length, part_tokens),
      })),
      kept: groups.map((group) => (isAsked(group) ? null : (group[0] as Summary))),
    };
  },
});

export const finishSummary = defineExecutor({
  type: "FINISH_SUMMARY",
  hidden: true,
  description: "Gives the whole video's summary, with each chapter's times taken from the transcript.",
  effects: "none",
  input: z.strictObject({
    ...answeredRound,
    segments: z.array(segmentSchema).describe("The transcript."),
    languages: z.array(z.object({ language: z.string() })).describe("The answers to the transcript's own parts."),
    lang_code: z.string().describe("The language to assume if the model names none."),
  }),
  output: z.object({
    summary: z.string().describe("Plain text."),
    topics: z.array(z.string()).describe("A few words each."),
    chapters: z.array(z.object({ start: z.number(), end: z.number(), title: z.string() })).describe("In seconds."),
    lang_code: z.string().describe("The transcript's language."),
    notes: z.array(z.string()).describe("What a reader should know of how it was made."),
  }),
  run({ round, answers, segments, languages, lang_code }) {
    const summaries = summariesAfter(round, answers);
    const titles = new Map<number, string>();
    for (const { line, title } of summaries.flatMap(({ chapters }) => chapters)) {
      const start = segments[line]?.start;
      if (start !== undefined && !titles.has(start)) titles.set(start, title);
    }
    const chapters = [...titles].sort(([a], [b]) => a - b);
    const lastEnd = segments.reduce((latest, { end }) => Math.max(latest, end), 0);
    const uncombined = `The summary is in ${summaries.length} parts, because the model's summaries stayed too long to combine in its context window.`;
    return {
      summary: summaries.map(({ summary }) => summary).join("\n\n"),
      topics: [...new Set(summaries.flatMap(({ topics }) => topics))],
      chapters: chapters.map(([start, title], index) => ({ start, end: chapters[index + 1]?.[0] ?? lastEnd, title })),
      lang_code: commonest(languages.flatMap(({ language }) => languageCode(language) ?? [])) ?? lang_code,
      notes: summaries.length > 1 ? [uncombined] : [],
    };
  },
});

function summariesAfter({ parts, kept }: z.infer<typeof roundSchema>, answers: readonly Summary[]): Summary[] {
  const fresh = answers.map((answer, index) => tidy(answer, parts[index] as Request));
  let next = 0;
  return kept?.map((summary) => summary ?? (fresh[next++] as Summary)) ?? fresh;
}

function tidy({ summary, topics, chapters }: Summary, request: Request): Summary {
  return {
    summary: summary.trim(),
    topics: topics.map(oneLine).filter(Boolean),
    chapters: soundChapters(chapters, request),
  };
}

/** A chapter at a line that the model was not shown would get a time that means nothing, so it is dropped. */
function soundChapters(given: Summary["chapters"], { first = 0, last = 0, chapters: shown, size }: Request) {
  const wasShown = (line: number): boolean =>
    shown?.some((chapter) => chapter.line === line) ?? (line >= first && line <= last);
  const sound = given
    .map(({ line, title }) => ({ line, title: oneLine(title) }))
    .filter(({ line, title }) => title !== "" && wasShown(line));
  if (!shown || !size || sound.length * 2 > given.length) return sound;
  // The model has numbered the chapters its own way, so an even pick of those that it was shown is better.
  const step = Math.ceil(shown.length / size.chapters);
  return shown.filter((_, index) => index % step === 0);
}

function asNotes({ summary, topics, chapters }: Summary): string {
  const starts = chapters.map(({ line, title }) => `[${line}] ${title}\n`).join("");
  return `Summary: ${oneLine(summary)}\nTopics: ${topics.join("; ")}\n${starts}\n`;
}

function commonest(values: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
}
