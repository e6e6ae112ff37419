import type { FileHandle } from "node:fs/promises";
import { type Media, requireAudio } from "../ffmpeg/probe";
import { type FfmpegJob, followVideo, runFfmpeg } from "../ffmpeg/run-ffmpeg";
import type { Program } from "../programs/program";
import { PhaseMeter } from "./phase-meter";

/** Speech models take 16 kHz, 16-bit mono. */
export const SAMPLE_RATE = 16_000;
export const BYTES_PER_SAMPLE = 2;
export const WAV_HEADER_BYTES = 44;
/** As a WAV file this is 24.96 MB, which fits an upload limit of 25 MiB or of 25 MB. */
export const MAX_CHUNK_SEC = 780;

interface AudioJob extends Pick<FfmpegJob, "input" | "task" | "scratch" | "onProgress"> {
  /** Default 16 kHz. */
  sampleRate?: number;
  /** Default 1. */
  channels?: number;
  /** The codec, the format and the file. */
  output: readonly string[];
}

/** Decodes a file's sound on the file's own clock: a late start or a gap becomes silence, so no later time shifts. */
export async function convertAudio(ffmpeg: Program, job: AudioJob): Promise<void> {
  const { sampleRate = SAMPLE_RATE, channels = 1, output, ...options } = job;
  const { input, task } = job;
  const convert = (mix: string, more: readonly string[] = [], read?: FfmpegJob["read"]) => {
    const layout = ["-af", `${mix}aresample=async=1:first_pts=0`, "-ar", String(sampleRate), "-ac", String(channels)];
    const args = [...mapAudio(input), ...layout, ...output, ...more, ...followVideo(input)];
    return runFfmpeg(ffmpeg, { ...options, args, read });
  };
  const phase = channels === 1 && input.audio?.channels === 2 ? new PhaseMeter() : undefined;
  await convert("", phase && [...mapAudio(input), ...PhaseMeter.OUTPUT], phase?.read);
  if (!phase?.cancels) return;
  task.log("The left and right channels cancel each other, so one was inverted.");
  await convert("pan=mono|c0=0.5*c0-0.5*c1,");
}

function mapAudio(input: Media): string[] {
  return ["-map", `0:${requireAudio(input).index}`, "-map_chapters", "-1"];
}

export function wavHeader(samples: number): Buffer {
  const dataBytes = samples * BYTES_PER_SAMPLE;
  const header = Buffer.alloc(WAV_HEADER_BYTES);
  header.write("RIFF", 0);
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + dataBytes, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16); // size of the format block
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // channels
  header.writeUInt32LE(SAMPLE_RATE, 24);
  header.writeUInt32LE(SAMPLE_RATE * BYTES_PER_SAMPLE, 28);
  header.writeUInt16LE(BYTES_PER_SAMPLE, 32);
  header.writeUInt16LE(BYTES_PER_SAMPLE * 8, 34);
  header.write("data", 36);
  header.writeUInt32LE(dataBytes, 40);
  return header;
}

/** Fills `into` from the sample at `first`, and gives the part that was filled. */
export async function readSamples(file: FileHandle, into: Int16Array, first: number): Promise<Int16Array> {
  const { bytesRead } = await file.read(into, 0, into.byteLength, first * BYTES_PER_SAMPLE);
  return into.subarray(0, Math.floor(bytesRead / BYTES_PER_SAMPLE));
}
