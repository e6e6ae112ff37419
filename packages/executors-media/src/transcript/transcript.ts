import { z } from "zod";
import { roundToMs } from "../seconds";
import { detectLanguage } from "./language";
import { countWords } from "./words";

export const segmentSchema = z.object({
  start: z.number().min(0).describe("When it starts, in seconds."),
  end: z.number().min(0).describe("When it ends, in seconds."),
  text: z.string().describe("What is said or shown."),
});
export type Segment = z.infer<typeof segmentSchema>;

export const transcriptSchema = z.object({
  text: z.string().describe("All of the text, one segment to a line."),
  segments: z.array(segmentSchema).describe("The text with its times, in order."),
  word_count: z.number().describe("Each Chinese or Japanese character counts as a word."),
  lang_code: z.string().describe('A code such as "en" or "zh", or "und" when the language is not known.'),
});
export type Transcript = z.infer<typeof transcriptSchema>;

/** With no `language`, the text decides. */
export async function toTranscript(found: readonly Segment[], language?: string): Promise<Transcript> {
  const segments = tidySegments(found);
  const text = segments.map((segment) => segment.text.replaceAll("\n", " ")).join("\n");
  return { text, segments, word_count: countWords(text), lang_code: language ?? (await detectLanguage(text)) };
}

/** Orders segments, and drops the empty ones. */
export function tidySegments<Each extends Segment>(segments: readonly Each[]): Each[] {
  return segments
    .map((segment) => ({
      ...segment,
      start: roundToMs(segment.start),
      end: roundToMs(Math.max(segment.start, segment.end)),
      text: tidy(segment.text),
    }))
    .filter(({ text }) => text !== "")
    .sort((a, b) => a.start - b.start);
}

/** A blank line would end a cue in a subtitle file. */
function tidy(text: string): string {
  const lines = text.split(/[\r\n]/).map((line) => line.replace(/[ \t\u00a0\p{Cc}]+/gu, " ").trim());
  return lines.filter((line) => line !== "").join("\n");
}
