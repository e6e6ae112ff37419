import { defineExecutor } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { z } from "zod";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";
import { askedLanguage, languageCode, languageField } from "../transcript/language";
import { segmentSchema, toTranscript } from "../transcript/transcript";
import { savedTranscriptSchema, saveTranscript, transcriptFileFields } from "../transcript/transcript-files";
import { countWords } from "../transcript/words";

const OVERLAP_ALLOWED_SEC = 0.1;

const chunkSchema = z.looseObject({
  segments: z.array(segmentSchema).describe("With times on the whole recording's clock."),
  lang_code: z.string().optional(),
  start_sec: z.number().optional(),
  duration_sec: z.number().optional(),
});
type Chunk = z.infer<typeof chunkSchema>;

export function mergeTranscription(tools: Toolbox) {
  return defineExecutor({
    type: "MERGE_TRANSCRIPTION",
    title: "Join transcribed chunks",
    category: "Speech",
    icon: "subtitles",
    description: "Joins transcribed chunks into one transcript, and writes it as SRT and WebVTT.",
    effects: "repeatable",
    input: payloadSchema({
      chunks: z.array(chunkSchema).describe("The results of TRANSCRIBE_CHUNK, in any order."),
      language: languageField("The language. Left out, it is the one with the most words."),
      ...transcriptFileFields,
    }),
    output: savedTranscriptSchema,
    run: (payload, task) =>
      saveTranscript(tools.roots, payload, { inputs: [], signal: task.signal }, () => {
        refuseOverlap(payload.chunks);
        const segments = payload.chunks.flatMap((chunk) => chunk.segments);
        return toTranscript(segments, askedLanguage(payload.language) ?? mainLanguage(payload.chunks));
      }),
  });
}

/** Chunks that overlap were given twice or lack their starts. Either way the transcript would be wrong. */
function refuseOverlap(chunks: readonly Chunk[]): void {
  const spans = chunks.flatMap(({ start_sec: start, duration_sec: length }, index) =>
    start === undefined || length === undefined ? [] : { index, start, end: start + length },
  );
  spans.sort((a, b) => a.start - b.start);
  for (const [position, span] of spans.entries()) {
    const before = spans[position - 1];
    if (!before || span.start >= before.end - OVERLAP_ALLOWED_SEC) continue;
    const fix = 'Give TRANSCRIBE_CHUNK each chunk\'s start, as "start_sec": "%item.start_sec%".';
    throw permanentFailure(
      "chunks_overlap",
      `Chunks ${before.index} and ${span.index} both cover ${span.start} s. ${fix}`,
    );
  }
}

/** By words, so that a chunk of music, where a model guesses the language, has no say. */
function mainLanguage(chunks: readonly Chunk[]): string | undefined {
  const words = new Map<string, number>();
  for (const { lang_code, segments } of chunks) {
    const code = languageCode(lang_code);
    if (code) for (const { text } of segments) words.set(code, (words.get(code) ?? 0) + countWords(text));
  }
  return [...words].sort((a, b) => b[1] - a[1])[0]?.[0];
}
