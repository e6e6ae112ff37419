import { stat } from "node:fs/promises";
import { join } from "node:path";
import { defineExecutor } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { dropSilence } from "../audio/drop-silence";
import { BYTES_PER_SAMPLE, convertAudio, MAX_CHUNK_SEC, SAMPLE_RATE, WAV_HEADER_BYTES } from "../audio/pcm";
import { payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";
import type { Transcriber, Transcription } from "../transcribers/transcriber";
import { askedLanguage, languageCode, languageField, scriptOf } from "../transcript/language";
import { toTranscript, transcriptSchema } from "../transcript/transcript";

const NO_TRANSCRIBER =
  "No transcriber is set. The host picks one with mediaExecutors({ transcriber }): " +
  "whisperTranscriber() of @fredica/transcriber-whisper for this machine, or openAiTranscriber({ baseUrl, apiKey }) for a service.";

export function transcribeChunk(tools: Toolbox, transcriber: Transcriber | undefined) {
  return defineExecutor({
    type: "TRANSCRIBE_CHUNK",
    title: "Transcribe a chunk",
    category: "Speech",
    icon: "subtitles",
    description: "Turns the speech in one chunk into text, with the host's transcriber.",
    effects: transcriber?.effects ?? "once",
    input: payloadSchema({
      input_path: z.string().describe(`A chunk's path, or any audio or video file of up to ${MAX_CHUNK_SEC} seconds.`),
      start_sec: z.number().min(0).default(0).describe("The chunk's start. It is added to every time."),
      language: languageField("The spoken language. Left out, the transcriber decides."),
      prompt: z.string().optional().describe("Names and terms to expect, for transcribers that take a hint."),
    }),
    output: transcriptSchema.extend({
      start_sec: z.number().describe("The chunk's start. The segments' times already include it."),
      duration_sec: z.number().describe("The chunk's length in seconds."),
    }),
    async run({ input_path, start_sec, prompt, ...payload }, task) {
      if (!transcriber) throw permanentFailure("transcriber_missing", NO_TRANSCRIBER);
      const language = askedLanguage(payload.language);
      const script = scriptOf(payload.language);
      const input = await tools.open(input_path, task);
      const checkLength = (seconds: number) => {
        if (seconds <= MAX_CHUNK_SEC) return;
        const message = `${quote(input.path)} is longer than the ${MAX_CHUNK_SEC} s of one chunk. Cut it with SPLIT_AUDIO first.`;
        throw permanentFailure("chunk_too_long", message);
      };
      checkLength(input.duration);

      return tools.withTemporaryFolder(async (scratch) => {
        // Only decoded sound is sent, so a workflow cannot upload any other file, or a file's tags.
        const wavPath = join(scratch, "audio.wav");
        const output = ["-t", String(MAX_CHUNK_SEC + 1), "-map_metadata", "-1", "-bitexact", "audio.wav"];
        await convertAudio(tools.ffmpeg, { input, output, task, scratch });
        const durationSec = ((await stat(wavPath)).size - WAV_HEADER_BYTES) / BYTES_PER_SAMPLE / SAMPLE_RATE;
        checkLength(durationSec);

        const sound = await dropSilence(wavPath);
        const request = { wavPath, durationSec: sound.durationSec, language, script, prompt };
        const heard: Transcription =
          sound.durationSec > 0 ? await transcriber.transcribe(request, task) : { segments: [] };
        // Whisper pads its input to 30 s, and its times can run into the padding. These stay inside the sound.
        const segments = heard.segments
          .map(sound.restore)
          .map(({ start, end, text }) => ({ start: start_sec + start, end: start_sec + end, text: task.mask(text) }));
        return {
          ...(await toTranscript(segments, language ?? languageCode(heard.language))),
          start_sec,
          duration_sec: durationSec,
        };
      });
    },
  });
}
