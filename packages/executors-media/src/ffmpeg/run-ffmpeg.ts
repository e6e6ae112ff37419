import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { TaskContext } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { brief } from "../one-line";
import type { Program } from "../programs/program";
import { eachLine, programFailed, type RunOptions, runProgram } from "../programs/run-program";
import { inputArgs } from "./input-formats";
import type { Media } from "./probe";

const DAMAGE =
  /ended prematurely|partial file|Invalid data found|Invalid NAL|Error while decoding|Packet corrupt|corrupt input packet/i;
const SHORTFALL_ALLOWED_SEC = 1;
/** A program that streams a WAV file cannot know its size, and writes about 2 or 4 GiB in its place. */
const UNKNOWN_WAV_BYTES = 0x7f000000;

export interface FfmpegJob extends Pick<RunOptions, "scratch" | "read"> {
  input: Media;
  task: Pick<TaskContext, "signal" | "log">;
  /** Options that go before the input. */
  before?: readonly string[];
  /** Further inputs, then the outputs. */
  args: readonly string[];
  onProgress?(fraction: number): void;
  onWarning?(line: string): void;
}

/** Runs ffmpeg on a probed file, and fails if the file turns out to end before it should. Gives the seconds that it read. */
export async function runFfmpeg(ffmpeg: Program, job: FfmpegJob): Promise<number> {
  const { input, task, before = [], args, onProgress, onWarning, ...options } = job;
  let reached = 0;
  // A broadcast stream states no length. ffprobe takes it from timestamps, which may jump.
  let lengthIsStated = !input.format.startsWith("mpeg");
  let damage: string | undefined;
  let firstError: string | undefined;
  const onStderr = (line: string) => {
    const microseconds = line.match(/^out_time_us=(\d+)$/)?.[1];
    if (microseconds) {
      reached = Math.max(reached, Number(microseconds) / 1e6);
      if (input.duration > 0) onProgress?.(Math.min(1, reached / input.duration));
    }
    const [, level, message] = line.match(/\[(warning|error|fatal)\] (.*)/) ?? [];
    if (message === undefined) return;
    const words = message.replace(`file:${input.path}`, "the input");
    if (words.startsWith("Estimating duration from bitrate")) lengthIsStated = false;
    if (DAMAGE.test(words)) damage ??= words;
    if (level === "warning") onWarning?.(words);
    else firstError ??= words;
  };
  const quiet = ["-nostdin", "-y", "-v", "level+warning", "-nostats", "-progress", "pipe:2"];
  const command = [...quiet, ...before, ...inputArgs(input.path), ...args];
  const { ok } = await runProgram(ffmpeg, command, { ...options, signal: task.signal, onStderr });

  // ffmpeg exits with success on a file that is cut short.
  const endedEarly = lengthIsStated && reached < input.duration - SHORTFALL_ALLOWED_SEC;
  if (damage !== undefined && (!ok || endedEarly)) throw incomplete(input, reached, damage);
  if (!ok) throw programFailed(ffmpeg, firstError);
  const stated = !lengthIsStated && input.format === "wav" ? await statedWavLength(input) : 0;
  if (input.duration < stated - SHORTFALL_ALLOWED_SEC) {
    throw incomplete({ ...input, duration: stated }, input.duration, "it ends early");
  }
  // Some formats say nothing of it. Or the streams that this job read are shorter than another.
  const end = endedEarly ? await endOfPackets(ffmpeg, input, task.signal) : undefined;
  if (end !== undefined && end < input.duration - SHORTFALL_ALLOWED_SEC) throw incomplete(input, end, "it ends early");
  if (damage !== undefined) task.log(`${quote(input.path)} has damaged parts, which were skipped (${brief(damage)}).`);
  return reached;
}

function incomplete({ path, duration }: Media, reached: number, cause: string): Error {
  const extent = `only ${reached.toFixed(1)} s of ${duration.toFixed(1)} s could be read`;
  return permanentFailure("media_corrupt", `${quote(path)} is damaged or incomplete: ${extent} (${brief(cause)}).`);
}

/** When a WAV file is smaller than its header says, ffmpeg drops the stated length and measures what is there. */
async function statedWavLength({ path, bytes, duration }: Media): Promise<number> {
  const header = await buffer(createReadStream(path, { end: 7 }));
  const size = header.toString("latin1", 0, 4) === "RIFF" ? header.readUInt32LE(4) : 0;
  return size < UNKNOWN_WAV_BYTES ? (duration * size) / bytes : 0;
}

/** When the last packet of any stream ends, or undefined if ffmpeg cannot list them. */
async function endOfPackets(ffmpeg: Program, input: Media, signal: AbortSignal): Promise<number | undefined> {
  const tickSec: number[] = [];
  let end = 0;
  const read = eachLine((line) => {
    const [, listed, numerator, denominator] = line.match(/^#tb (\d+): (\d+)\/(\d+)/) ?? [];
    if (listed) tickSec[Number(listed)] = Number(numerator) / Number(denominator);
    const [stream = 0, , shownAt = 0, ticks = 0] = line.split(",").map(Number);
    end = Math.max(end, (shownAt + ticks) * (tickSec[stream] ?? 0) || 0);
  });
  const everyStream = ["-map", "0:V?", "-map", "0:a?", "-map", "0:s?", "-c", "copy"];
  const args = ["-nostdin", "-v", "error", "-copyts", ...inputArgs(input.path), ...everyStream, "-f", "framecrc", "-"];
  return (await runProgram(ffmpeg, args, { signal, read })).ok ? end : undefined;
}

/**
 * A second output that copies the picture to nowhere. With it, a job that reads only sound or subtitles keeps the
 * picture's clock, and its progress runs to the end of the file.
 */
export function followVideo({ video }: Media): string[] {
  return video ? ["-map", `0:${video.index}`, "-c", "copy", "-f", "null", "-"] : [];
}

/** The names in `ffmpeg -encoders` or `ffmpeg -filters`. */
export async function listed(ffmpeg: Program, what: "encoders" | "filters", signal: AbortSignal): Promise<Set<string>> {
  const names = new Set<string>();
  const read = eachLine((line) => names.add(line.trim().split(/\s+/)[1] ?? ""));
  await runProgram(ffmpeg, ["-hide_banner", `-${what}`], { signal, read });
  return names;
}
