import { stat } from "node:fs/promises";
import { join } from "node:path";
import { defineExecutor, type TaskContext } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { type Media, preferDefault, type Stream, streamLanguage } from "../ffmpeg/probe";
import { followVideo, runFfmpeg } from "../ffmpeg/run-ffmpeg";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";
import { askedLanguage, languageField, UNKNOWN_LANGUAGE } from "../transcript/language";
import { encodingField, isSubtitleName, readSubtitles, type SubtitleFile } from "../transcript/subtitle-reader";
import { toTranscript } from "../transcript/transcript";
import { savedTranscriptSchema, saveTranscript, transcriptFileFields } from "../transcript/transcript-files";

export function extractSubtitles(tools: Toolbox) {
  return defineExecutor({
    type: "EXTRACT_SUBTITLES",
    title: "Read subtitles",
    category: "Subtitles",
    icon: "subtitles",
    description: "Reads a video's text subtitle track, or a subtitle file, as a transcript.",
    effects: "repeatable",
    input: payloadSchema({
      input_path: z.string().describe("A video with a text subtitle track, or an SRT, WebVTT or ASS file."),
      language: languageField("The language of the track to read, or of the subtitle file."),
      stream_index: z.int().min(0).optional().describe("The track to read, by its index in PROBE_MEDIA's streams."),
      encoding: encodingField,
      ...transcriptFileFields,
    }),
    output: savedTranscriptSchema.extend({
      notes: z.array(z.string()).describe("The lines that a player would not show."),
    }),
    async run(payload, task) {
      const language = askedLanguage(payload.language);
      const path = await tools.roots.readable(payload.input_path);
      const read = async (): Promise<SubtitleFile & { language?: string }> => {
        // Notepad adds ".txt" to a name.
        if (isSubtitleName(payload.input_path) || /\.txt$/i.test(payload.input_path)) {
          return readSubtitles(path, payload.encoding);
        }
        const media = await tools.open(path, task);
        const track = chooseTrack(media, language, payload.stream_index);
        return { ...(await readTrack(tools, media, track, payload.encoding, task)), language: streamLanguage(track) };
      };
      const notes: string[] = [];
      const saved = await saveTranscript(tools.roots, payload, { inputs: [path], signal: task.signal }, async () => {
        const found = await read();
        notes.push(...found.notes);
        return toTranscript(found.segments, found.language ?? language);
      });
      for (const note of notes) task.log(note);
      return { ...saved, notes };
    },
  });
}

function chooseTrack(media: Media, language: string | undefined, index: number | undefined): Stream {
  const tracks = media.textSubtitles;
  const inLanguage = (code?: string) => tracks.filter((track) => streamLanguage(track) === code);
  let wanted = tracks;
  if (index !== undefined) wanted = tracks.filter((track) => track.index === index);
  else if (language !== undefined) wanted = inLanguage(inLanguage(language).length > 0 ? language : undefined);
  // A forced track has only the signs and the foreign lines.
  const chosen = preferDefault(wanted.filter((track) => !track.disposition?.forced)) ?? wanted[0];
  if (chosen) return chosen;

  let problem = "has no subtitle track. Transcribe its speech, or use OCR_SUBTITLES for text in the picture";
  if (tracks.length > 0) {
    const offered = tracks.map((track) => `${track.index} (${streamLanguage(track) ?? UNKNOWN_LANGUAGE})`).join(", ");
    problem = `has no text subtitle track ${index ?? `in "${language}"`}. It has: ${offered}`;
  } else if (media.streams.some((stream) => stream.codec_type === "subtitle")) {
    problem = "has subtitles only as pictures, not as text";
  }
  throw permanentFailure("no_subtitles", `${quote(media.path)} ${problem}.`);
}

function readTrack(
  tools: Toolbox,
  input: Media,
  track: Stream,
  encoding: string,
  task: TaskContext,
): Promise<SubtitleFile> {
  // A copy keeps the text exact: ffmpeg's conversions drop whatever looks like a tag, and turn drawings into text.
  const format = { ass: "ass", ssa: "ass", webvtt: "webvtt" }[track.codec_name ?? ""] ?? "srt";
  const codec = format === "srt" && track.codec_name !== "subrip" ? "srt" : "copy";
  return tools.withTemporaryFolder(async (scratch) => {
    await runFfmpeg(tools.ffmpeg, {
      input,
      args: ["-map", `0:${track.index}`, "-c:s", codec, "-f", format, "track", ...followVideo(input)],
      task,
      scratch,
      onProgress: (fraction) => task.progress(fraction),
    });
    if ((await stat(join(scratch, "track"))).size === 0) return { segments: [], notes: [] };
    const name = `track ${track.index} of ${quote(input.path)}`;
    // What ffmpeg converts is UTF-8, whatever the track was.
    return readSubtitles(join(scratch, "track"), codec === "copy" ? encoding : "utf-8", name);
  });
}
