import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineExecutor } from "@fredica/core";
import { z } from "zod";
import { chunkName } from "../audio/chunk-name";
import { cutAtSilences } from "../audio/cut-at-silences";
import { BYTES_PER_SAMPLE, convertAudio, MAX_CHUNK_SEC, SAMPLE_RATE, wavHeader } from "../audio/pcm";
import { audioTrackField, withSoundTrack } from "../ffmpeg/sound-track";
import { overwriteField, payloadSchema } from "../payload";
import type { Toolbox } from "../toolbox";

const DECODING_SHARE = 0.7;

const chunkSchema = z.object({
  path: z.string().describe("A 16 kHz mono WAV file."),
  start_sec: z.number().describe("Where it starts in the input, counted in samples."),
  duration_sec: z.number().describe("Its length in seconds."),
});

export function splitAudio(tools: Toolbox) {
  return defineExecutor({
    type: "SPLIT_AUDIO",
    category: "Speech",
    icon: "audio",
    description: "Cuts sound at pauses into chunks that a transcription service accepts.",
    effects: "repeatable",
    input: payloadSchema({
      input_path: z.string().describe("The audio or video file."),
      output_dir: z.string().describe("The folder for the chunks."),
      max_chunk_sec: z.number().min(2).max(MAX_CHUNK_SEC).default(120).describe("The longest that a chunk may be."),
      audio_track: audioTrackField,
      overwrite: overwriteField,
    }),
    output: z.object({
      chunks: z.array(chunkSchema).describe("In order, with no gap and no overlap."),
      duration_sec: z.number().describe("Their total length in seconds."),
    }),
    async run(payload, task) {
      const { signal } = task;
      const input = withSoundTrack(await tools.open(payload.input_path, task), payload.audio_track);
      return tools.withScratch(payload.output_dir, async (scratch) => {
        const onProgress = (fraction: number) => task.progress(fraction * DECODING_SHARE, "Decoding");
        await convertAudio(tools.ffmpeg, { input, output: ["-f", "s16le", "pcm"], task, scratch, onProgress });
        const total = (await stat(join(scratch, "pcm"))).size / BYTES_PER_SAMPLE;

        const chunks: z.infer<typeof chunkSchema>[] = [];
        for await (const { first, samples } of cutAtSilences(join(scratch, "pcm"), payload.max_chunk_sec)) {
          signal.throwIfAborted();
          const path = chunkName(task.idempotencyKey, chunks.length);
          const bytes = new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength);
          await writeFile(join(scratch, path), [wavHeader(samples.length), bytes]);
          chunks.push({ path, start_sec: first / SAMPLE_RATE, duration_sec: samples.length / SAMPLE_RATE });
          task.progress(DECODING_SHARE + ((1 - DECODING_SHARE) * (first + samples.length)) / total, "Cutting");
        }
        const options = { overwrite: payload.overwrite, inputs: [input.path], signal };
        for (const chunk of chunks) {
          chunk.path = await tools.roots.publish(
            join(scratch, chunk.path),
            join(payload.output_dir, chunk.path),
            options,
          );
        }
        return { chunks, duration_sec: total / SAMPLE_RATE };
      });
    },
  });
}
