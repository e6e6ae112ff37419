import { defineExecutor } from "@fredica/core";
import { z } from "zod";
import { readPicture } from "../ocr/read-picture";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";
import { toTranscript } from "../transcript/transcript";
import { savedTranscriptSchema, saveTranscript, transcriptFileFields } from "../transcript/transcript-files";

const MODELS = {
  auto: ["chi_sim", "eng"],
  zh: ["chi_sim", "eng"],
  "zh-Hant": ["chi_tra", "eng"],
  en: ["eng"],
} as const;

export function ocrSubtitles(tools: Toolbox) {
  return defineExecutor({
    type: "OCR_SUBTITLES",
    title: "Read subtitles in the picture",
    category: "Subtitles",
    icon: "scan",
    description: "Reads subtitles that are burned into the picture, as a transcript.",
    effects: "repeatable",
    input: payloadSchema({
      input_path: z.string().describe("The video file."),
      language: z
        .enum(["auto", "zh", "zh-Hant", "en"])
        .default("auto")
        .describe('"auto" is Simplified Chinese and English.'),
      region: z
        .enum(["bottom", "top", "full"])
        .default("bottom")
        .describe("The third of the picture to read, or all of it."),
      text_color: z
        .enum(["light", "dark"])
        .default("light")
        .describe("Light text with a dark outline, or the reverse."),
      fps: z.number().min(1).max(30).default(5).describe("Frames to look at in each second. Times are this precise."),
      ...transcriptFileFields,
    }),
    output: savedTranscriptSchema,
    async run(payload, task) {
      const input = await tools.open(payload.input_path, task);
      return saveTranscript(tools.roots, payload, { inputs: [input.path], signal: task.signal }, async () => {
        const segments = await readPicture(tools, { ...payload, input, models: MODELS[payload.language] }, task);
        const language = payload.language === "auto" ? undefined : payload.language.slice(0, 2);
        return toTranscript(segments, language);
      });
    },
  });
}
