import { parse } from "node:path";
import { defineExecutor } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { askedLanguage, languageCode, oneLine, payloadSchema } from "@fredica/executors-media";
import type { FileRoots } from "@fredica/file-roots";
import { z } from "zod";
import { ANALYSIS_MODES, TEXT_SOURCES } from "./inputs";
import { makeRunFolder } from "./run-folder";
import { slotNeedsModel } from "./slot-needs-model";
import { type SpeechOutlook, speechOutlook } from "./speech-outlook";
import { chooseSubtitles, mediaSchema, soundTrackNote } from "./tracks";

const input = payloadSchema({
  source: z.string().describe("What the user gave. For a file, its name is the title of last resort."),
  title: z.string().optional().describe("The user's title."),
  site_title: z.string().optional().describe("The title that a download gave."),
  source_kind: z.enum(["bilibili", "link", "file"]).describe("What the source is."),
  output_dir: z.string().describe("Where to make the run's folder."),
  language: z.string().optional().describe("The language that the user named."),
  text_source: z.enum(["auto", ...TEXT_SOURCES]).describe("Where the text may come from."),
  subtitle_path: z.string().optional().describe("The user's subtitle file."),
  subtitle_encoding: z.string().optional().describe("The encoding of subtitle files."),
  audio_track: z.int().optional().describe("The sound track that the user named."),
  analysis: z.enum(ANALYSIS_MODES).describe("Whether the user wants an analysis."),
  model_id: z.string().optional().describe("The model that the user named."),
  model: z.object({ available: z.boolean() }).describe("The result of LLM_MODEL_INFO."),
  transcriber: z
    .object({ available: z.boolean(), languages: z.array(z.string()).nullable() })
    .describe("The result of TRANSCRIBER_INFO."),
  media: mediaSchema.describe("The result of PROBE_MEDIA."),
});

const output = z.object({
  title: z.string().describe("The video's title, on one line."),
  folder: z.string().describe("A new folder for this run's files."),
  language: z.string().nullable().describe("The code of the language that the user named."),
  subtitle_path: z
    .string()
    .nullable()
    .describe("The full path of the user's subtitle file, or of one beside the video."),
  track_language: z.string().nullable().describe("The language of the subtitles to read, or null for the default."),
  ocr_language: z.string().describe("The language for OCR_SUBTITLES."),
  try_subtitles: z.boolean().describe("Whether there are subtitles to read."),
  try_speech: z.boolean().describe("Whether the speech can be transcribed."),
  try_picture: z.boolean().describe("Whether the picture may be read."),
  analyze: z.boolean().describe("Whether any text is to be analysed."),
  speech_in_doubt: z.boolean().describe("Whether it may be in a language that the transcriber lacks."),
  speech_note: z.string().nullable().describe("Why the speech cannot be transcribed, or may be misheard."),
  subtitles_note: z.string().nullable().describe("Which subtitles are read, if that is not plain."),
  track_index: z.int().nullable().describe("The subtitle track to read, by its index in the file."),
  notes: z.array(z.string()).describe("What else a reader should know of the video."),
  analysis_note: z.string().nullable().describe("Why there will be no analysis, unless the user said so."),
});

export function planVideo(roots: FileRoots) {
  return defineExecutor({
    type: "PLAN_VIDEO",
    hidden: true,
    description: "Makes a run's folder, and decides from the video and the host which steps can be tried.",
    effects: "repeatable",
    input,
    output,
    async run(request, task) {
      const { media, model, model_id, text_source, subtitle_path } = request;
      const language = askedLanguage(request.language);
      const spoken = language ?? languageCode(media.spoken_language);
      const allows = (source: string): boolean => text_source === "auto" || text_source === source;
      const likely = spoken ?? (request.source_kind === "bilibili" ? "zh" : undefined);
      const found =
        allows("subtitles") && subtitle_path === undefined
          ? await chooseSubtitles(roots, media, likely, request.subtitle_encoding)
          : undefined;
      const speech: SpeechOutlook = allows("speech") ? speechOutlook(request, language, likely) : {};
      const tries = {
        try_subtitles: allows("subtitles") && (subtitle_path !== undefined || found?.chosen !== undefined),
        try_speech: speech.isPossible ?? false,
        try_picture: allows("picture") && media.has_video,
      };
      if (text_source !== "auto" && !tries[`try_${text_source}`]) {
        const missing = text_source === "picture" ? "picture" : "full text subtitle track";
        const reason = speech.note ?? found?.refusals[0] ?? `The file has no ${missing}.`;
        throw permanentFailure(
          "text_source_unavailable",
          `text_source is "${text_source}", which cannot be used. ${reason}`,
        );
      }
      const wanted = request.analysis !== "never";
      if (wanted && model_id !== undefined && !model.available) {
        const message = `The host has no chat model ${JSON.stringify(model_id)}. Name another as model_id, or leave it out.`;
        throw permanentFailure("model_not_found", message);
      }
      const subtitleFile = subtitle_path === undefined ? found?.chosen?.path : await roots.readable(subtitle_path);

      const analyze = wanted && (request.analysis === "always" || model.available || !(await slotNeedsModel(task)));
      const names = [request.title, request.site_title, parse(request.source).name];
      const title = names.map((name) => oneLine(name ?? "")).find(Boolean) ?? "video";
      return {
        title,
        folder: await makeRunFolder(roots, request.output_dir, title),
        language: language ?? null,
        subtitle_path: subtitleFile ?? null,
        track_language: found?.chosen?.language ?? null,
        track_index: found?.chosen?.index ?? null,
        ocr_language: ocrLanguage(request.language, language),
        ...tries,
        analyze,
        speech_in_doubt: speech.isInDoubt ?? false,
        speech_note: speech.note ?? null,
        subtitles_note: found?.note ?? null,
        notes: [...media.notes, ...soundTrackNote(media, { ...request, language }), ...(found?.refusals ?? [])],
        analysis_note: wanted && !analyze ? "There is no summary, because no model is configured." : null,
      };
    },
  });
}

function ocrLanguage(tag: string | undefined, code: string | undefined): string {
  if (/^zh[-_](hant|tw|hk|mo)/i.test(tag ?? "")) return "zh-Hant";
  // Otherwise both scripts are read, as an English film may well carry Chinese subtitles.
  return code === "zh" ? code : "auto";
}
