import type { JsonObject } from "@fredica/core";
import { segmentSchema } from "@fredica/executors-media";
import { z } from "zod";

const analysisFields = z.looseObject({
  summary: z.string().nullish(),
  topics: z.array(z.string()).nullish(),
  chapters: z.array(z.looseObject({ start: z.number().min(0), title: z.string() })).nullish(),
  lang_code: z.string().nullish(),
  subtitles: z
    .object({
      // It becomes part of a file's name.
      lang_code: z.string().regex(/^[a-z]{2,3}(-[a-z\d]{2,8}){0,3}$/i, 'must be a language tag, such as "en"'),
      segments: z.array(segmentSchema),
      unchanged: z.int().nullish(),
    })
    .nullish(),
  notes: z.array(z.string()).nullish(),
});

/** What the `ai_analysis` slot gives. Every field is optional, and plain text counts as the summary. */
export type Analysis = z.infer<typeof analysisFields>;

/** With nothing beside it, `text` is what an LLM_CALL gives. */
const plainText = z.union([z.string(), z.strictObject({ text: z.string() }).transform(({ text }) => text)]);

export const analysisSchema = z.preprocess((given) => {
  const summary = plainText.safeParse(given).data;
  return summary === undefined ? given : { summary };
}, analysisFields.nullish());

const text = { type: "string" };
const list = { type: "array" };
const object = (properties: JsonObject): JsonObject => ({ type: "object", properties });

/** The same for editors and validation, which compare only fields and types. */
export const analysisContract = {
  gives: {
    ...object({
      title: text,
      text,
      segments: { ...list, items: object({ start: { type: "number" }, end: { type: "number" }, text }) },
      lang_code: { type: ["string", "null"] },
      model_id: { type: ["string", "null"] },
      output_language: text,
      rewrite_subtitles: { type: "boolean" },
    }),
    required: ["title", "text", "segments", "output_language", "rewrite_subtitles"],
  },
  wants: {
    anyOf: [
      object({
        summary: text,
        topics: list,
        chapters: list,
        lang_code: text,
        subtitles: { type: "object" },
        notes: list,
      }),
      text,
      { ...object({ text }), additionalProperties: false },
    ],
  },
};
