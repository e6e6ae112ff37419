import { defineExecutor } from "@fredica/core";
import { estimateTokens } from "@fredica/executors-llm";
import { oneLine, type Segment, segmentSchema, wordsOf } from "@fredica/executors-media";
import { z } from "zod";
import { languageName } from "../language-name";
import { languageOf } from "./languages";
import { pack } from "./pack";
import { mostChapters, partTokensField, sizeSchema, summarySize } from "./plan-summary";

const summarySchema = z.object({
  summary: z.string(),
  topics: z.array(z.string()),
  chapters: z.array(z.object({ line: z.int(), title: z.string() })),
});
type Summary = z.infer<typeof summarySchema>;

/** It holds either the transcript's lines from `first` to `last`, or the summaries `members`, with these `chapters`. */
const requestSchema = z.object({
  text: z.string(),
  first: z.int().optional(),
  last: z.int().optional(),
  chapters: summarySchema.shape.chapters.optional(),
  members: z.array(summarySchema).optional(),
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
        members: group,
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
    first_answers: z.array(summarySchema).default([]).describe("The answers to the transcript's own parts."),
    languages: z.array(z.unknown()).optional().describe("Not read. Runs of earlier versions of the analysis give it."),
    lang_code: z.string().describe("The language to assume if the transcript's text does not show it."),
    asked_lang_code: z.string().default("und").describe("The language that the model was asked to write in."),
  }),
  output: z.object({
    summary: z.string().describe("Plain text."),
    topics: z.array(z.string()).describe("A few words each."),
    chapters: z.array(z.object({ start: z.number(), end: z.number(), title: z.string() })).describe("In seconds."),
    lang_code: z.string().describe("The transcript's language."),
    notes: z.array(z.string()).describe("What a reader should know of how it was made."),
  }),
  async run({ round, answers, segments, first_answers, lang_code, asked_lang_code: asked }) {
    const summaries = summariesAfter(round, answers);
    const summary = summaries.map((each) => each.summary).join("\n\n");
    const written = await languageOf([{ text: summary }], asked);
    const lost = first_answers.filter(isEmpty).length;
    const notes = [
      lost > 0 &&
        summary !== "" &&
        `The summary leaves out ${lost} of the transcript's ${first_answers.length} parts, for which the model gave no usable answer.`,
      lost > 0 && summary === "" && "The model gave no usable answer for the summary. A larger one may do better.",
      summaries.length > 1 && `The summary is in ${summaries.length} parts, because the model could not combine them.`,
      asked !== "und" &&
        written !== asked &&
        `The model wrote the summary in ${languageName(written)}, and was asked for ${languageName(asked)}.`,
    ];
    return {
      summary,
      topics: [...new Set(summaries.flatMap(({ topics }) => topics))],
      chapters: timedChapters(summaries, segments),
      lang_code: await languageOf(segments, lang_code),
      notes: notes.filter((note) => note !== false),
    };
  },
});

function timedChapters(summaries: readonly Summary[], segments: readonly Segment[]) {
  const titles = new Map<number, string>();
  for (const { line, title } of summaries.flatMap(({ chapters }) => chapters)) {
    const start = segments[line]?.start;
    if (start !== undefined && !titles.has(start)) titles.set(start, title);
  }
  const distinct = [...titles].sort(([a], [b]) => a - b).filter(([, title], at, all) => title !== all[at - 1]?.[1]);
  // A good model that finds a few more sections than it was allowed may be right.
  const chapters = evenPick(distinct, 2 * mostChapters(segments));
  const lastEnd = segments.reduce((latest, { end }) => Math.max(latest, end), 0);
  return chapters.map(([start, title], index) => ({ start, end: chapters[index + 1]?.[0] ?? lastEnd, title }));
}

const isEmpty = ({ summary }: Summary): boolean => summary.trim() === "";

/** Where the model gave nothing usable, the summaries that it was to combine stay. */
function summariesAfter({ parts, kept }: z.infer<typeof roundSchema>, answers: readonly Summary[]): Summary[] {
  const fresh = answers.map((answer, index) => {
    const request = parts[index] as Request;
    return isEmpty(answer) ? (request.members ?? []) : [tidy(answer, request)];
  });
  let next = 0;
  return kept?.flatMap((summary) => summary ?? fresh[next++] ?? []) ?? fresh.flat();
}

function tidy({ summary, topics, chapters }: Summary, request: Request): Summary {
  return {
    summary: withoutRepeatedSentences(summary),
    topics: [...new Set(topics.map(oneLine))].filter(Boolean),
    chapters: soundChapters(chapters, request),
  };
}

/** A small model may go round in circles. */
function withoutRepeatedSentences(text: string): string {
  const sentences = text.split(/(?<=[。！？]|[.!?](?=\s))/);
  const trimmed = sentences.map((sentence) => sentence.trim());
  const isNew = (at: number) => wordsOf(trimmed[at] ?? "").length < 4 || trimmed.indexOf(trimmed[at] ?? "") === at;
  return sentences
    .filter((_, at) => isNew(at))
    .join("")
    .trim();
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
  return evenPick(shown, size.chapters);
}

function asNotes({ summary, topics, chapters }: Summary): string {
  const starts = chapters.map(({ line, title }) => `[${line}] ${title}\n`).join("");
  return `Summary: ${oneLine(summary)}\nTopics: ${topics.join("; ")}\n${starts}\n`;
}

function evenPick<Item>(items: readonly Item[], most: number): Item[] {
  const step = Math.ceil(items.length / most);
  return items.filter((_, index) => index % step === 0);
}
