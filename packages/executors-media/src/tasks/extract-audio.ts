import { extname } from "node:path";
import { defineExecutor } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { convertAudio, SAMPLE_RATE } from "../audio/pcm";
import { audioTrackField, withSoundTrack } from "../ffmpeg/sound-track";
import { overwriteField, payloadSchema } from "../payload";
import { DRAFT, type Toolbox } from "../toolbox";

const FORMATS = new Map([
  // Past 4 GiB, a plain WAV header cannot state the length.
  [".wav", ["-c:a", "pcm_s16le", "-rf64", "auto", "-f", "wav"]],
  [".flac", ["-c:a", "flac", "-sample_fmt", "s16", "-f", "flac"]],
  [".mp3", ["-c:a", "libmp3lame", "-q:a", "4", "-f", "mp3"]],
  [".m4a", ["-c:a", "aac", "-movflags", "+faststart", "-f", "ipod"]],
]);

export function extractAudio(tools: Toolbox) {
  return defineExecutor({
    type: "EXTRACT_AUDIO",
    category: "Video and audio",
    icon: "audio",
    description: "Writes a video's sound to an audio file, by default as speech models take it (16 kHz mono).",
    effects: "repeatable",
    input: payloadSchema({
      input_path: z.string().describe("The video or audio file."),
      output_path: z.string().describe("The file to write: .wav, .flac, .mp3 or .m4a."),
      sample_rate: z
        .literal([8000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000])
        .default(SAMPLE_RATE)
        .describe("In Hz."),
      channels: z.int().min(1).max(2).default(1).describe("1 for mono, 2 for stereo."),
      audio_track: audioTrackField,
      overwrite: overwriteField,
    }),
    output: z.object({
      output_path: z.string().describe("The audio file."),
      duration_sec: z.number().describe("Its length in seconds."),
    }),
    async run(payload, task) {
      const { signal } = task;
      const format = FORMATS.get(extname(payload.output_path).toLowerCase());
      if (!format) {
        const endings = [...FORMATS.keys()].join(", ");
        throw permanentFailure("path_invalid", `${quote(payload.output_path)} must end in one of ${endings}.`);
      }
      const input = withSoundTrack(await tools.open(payload.input_path, task), payload.audio_track);
      const options = { overwrite: payload.overwrite, inputs: [input.path], signal };
      const output_path = await tools.write(payload.output_path, options, (scratch) =>
        convertAudio(tools.ffmpeg, {
          input,
          sampleRate: payload.sample_rate,
          channels: payload.channels,
          output: [...format, DRAFT],
          task,
          scratch,
          onProgress: (fraction) => task.progress(fraction),
        }),
      );
      return { output_path, duration_sec: (await tools.open(output_path, task)).duration };
    },
  });
}
