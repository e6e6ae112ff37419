import { type Transcript, transcriptSchema } from "@fredica/executors-media";
import { z } from "zod";
import { TEXT_SOURCES } from "./inputs";

/** A transcriber hears a few words in music, so speech with no more than one word in this time may be none. */
export const SPARSE_SEC_PER_WORD = 4;

/** Or it hears many, but in scraps of a word or two. */
const MIN_WORDS_PER_SEGMENT = 2.5;

export const findingsSchema = z.strictObject({
  duration_sec: z.number().describe("The video's length."),
  subtitles: transcriptSchema
    .extend({ notes: z.array(z.string()).optional() })
    .nullish()
    .describe("From EXTRACT_SUBTITLES."),
  speech: transcriptSchema.nullish().describe("From MERGE_TRANSCRIPTION."),
  picture: z
    .union([transcriptSchema, z.object({ error: z.object({ message: z.string() }) })])
    .nullish()
    .describe("From OCR_SUBTITLES, or its failure."),
  speech_in_doubt: z.boolean().describe("From PLAN_VIDEO."),
  speech_note: z.string().nullish().describe("From PLAN_VIDEO."),
  subtitles_note: z.string().nullish().describe("From PLAN_VIDEO."),
  notes: z.array(z.string()).optional().describe("From PLAN_VIDEO."),
});

type Source = (typeof TEXT_SOURCES)[number];

/** The best of the texts that were found, if any has words, and what a reader should know of the choice. */
export function chooseText(findings: z.infer<typeof findingsSchema>): {
  chosen?: Transcript & { source: Source };
  notes: string[];
} {
  const { subtitles, speech, picture: reading, speech_note } = findings;
  const picture = reading && "error" in reading ? undefined : reading;
  const found = { subtitles, speech, picture };
  const [heard, seen] = [speech?.word_count ?? 0, picture?.word_count ?? 0];
  const mayBeMusic =
    heard * SPARSE_SEC_PER_WORD <= findings.duration_sec ||
    heard < (speech?.segments.length ?? 0) * MIN_WORDS_PER_SEGMENT;
  // Running subtitles in another language mean that the transcriber probably met one that it does not know.
  const wasMisheard =
    findings.speech_in_doubt && seen * 2 >= heard && !["und", speech?.lang_code].includes(picture?.lang_code);
  const order: Source[] =
    wasMisheard || (mayBeMusic && seen > heard) ? ["subtitles", "picture", "speech"] : [...TEXT_SOURCES];
  const source = order.find((name) => found[name]?.word_count);

  const tried = TEXT_SOURCES.filter((name) => found[name]).join(" or the ");
  const notes = [
    ...(findings.notes ?? []),
    source === "subtitles" && findings.subtitles_note,
    ...(subtitles?.notes ?? []),
    (speech ? source === "speech" : source !== "subtitles") && speech_note,
    source === "speech" &&
      mayBeMusic &&
      "Only scattered words were heard. They may be music or noise that was taken for speech.",
    reading && "error" in reading && `The picture could not be read for subtitles. ${reading.error.message}`,
    !source && `No text was found${tried && ` in the ${tried}`}.`,
  ];
  return {
    chosen: source && { ...(found[source] as Transcript), source },
    notes: notes.filter((note) => typeof note === "string"),
  };
}
