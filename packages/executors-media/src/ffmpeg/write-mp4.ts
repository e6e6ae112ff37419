import { type TaskContext, TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { overwriteField } from "../payload";
import { DRAFT, type Toolbox } from "../toolbox";
import { type Encoder, HARDWARE, type HardwareChoice, LIBX264 } from "./h264-encoders";
import { audioArgs, audioEncoder, isHdr, videoArgs, videoFits } from "./mp4-streams";
import { type Media, requireVideo, shownSize } from "./probe";
import { type FfmpegJob, listed, runFfmpeg } from "./run-ffmpeg";
import { audioTrackField } from "./sound-track";

const OTHER_FORMATS = /\.(webm|mkv|avi|flv|ts|gif|mp3|wav)$/i;
const CONTAINER = ["-movflags", "+faststart", "-f", "mp4"];

export const mp4Fields = {
  input_path: z.string().describe("The video file."),
  output_path: z.string().describe("The MP4 file to write."),
  audio_track: audioTrackField,
  hw_accel: z
    .enum(["auto", "none", ...HARDWARE])
    .default("auto")
    .describe("The hardware encoder to try. If it does not work, libx264 is used."),
  overwrite: overwriteField,
};

export const mp4Result = z.object({
  output_path: z.string().describe("The MP4 file."),
  duration_sec: z.number().describe("Its length in seconds."),
  width: z.number().describe("Its width as shown, in pixels."),
  height: z.number().describe("Its height as shown, in pixels."),
  video_encoder: z.string().describe('The encoder that was used, or "copy".'),
  audio_encoder: z.enum(["aac", "copy", "none"]).describe("What was done with the sound."),
});

type Mp4Result = z.infer<typeof mp4Result>;

/** Something drawn on the picture. */
export interface Overlay extends Pick<FfmpegJob, "onWarning"> {
  /** The pack's own text, never a payload's. */
  filter: string;
  /** The file that it comes from. */
  source: string;
  /** Writes what the filter reads into ffmpeg's working folder. */
  prepare(scratch: string): Promise<void>;
}

interface Mp4Job {
  input: Media;
  output_path: string;
  hw_accel: HardwareChoice;
  overwrite: boolean;
  overlay?: Overlay;
}

/** Writes an MP4 that browsers play, and re-encodes only the streams that need it. */
export async function writeMp4(tools: Toolbox, job: Mp4Job, task: TaskContext): Promise<Mp4Result> {
  const { input, overlay, overwrite } = job;
  const { width, height } = shownSize(requireVideo(input));
  const inputs = overlay ? [input.path, overlay.source] : [input.path];
  let video_encoder = "";
  const output_path = await tools.write(
    job.output_path,
    { overwrite, inputs, signal: task.signal },
    async (scratch) => {
      if (OTHER_FORMATS.test(job.output_path)) {
        throw permanentFailure(
          "path_invalid",
          `The output is MP4, so it cannot be ${quote(job.output_path)}. Name it *.mp4.`,
        );
      }
      await overlay?.prepare(scratch);
      video_encoder = await writeDraft(tools, job, scratch, task);
    },
  );
  const even = (side: number) => (video_encoder === "copy" ? side : side + (side % 2));
  const audio_encoder = audioEncoder(input);
  return {
    output_path,
    duration_sec: input.duration,
    width: even(width),
    height: even(height),
    video_encoder,
    audio_encoder,
  };
}

/** Gives the name of the video encoder that did it. */
async function writeDraft(tools: Toolbox, job: Mp4Job, scratch: string, task: TaskContext): Promise<string> {
  const { input, overlay, hw_accel: hardware } = job;
  const video = requireVideo(input);
  const write = async (codecArgs: readonly string[], encoder?: Encoder) => {
    await runFfmpeg(tools.ffmpeg, {
      input,
      before: encoder?.before,
      args: ["-map", `0:${video.index}`, ...codecArgs, ...audioArgs(input), ...CONTAINER, DRAFT],
      task,
      scratch,
      onProgress: (fraction) => task.progress(fraction, encoder ? `Encoding with ${encoder.name}` : "Copying"),
      onWarning: overlay?.onWarning,
    });
    return encoder?.name ?? "copy";
  };
  if (overlay === undefined && videoFits(input, video)) return write(["-c:v", "copy"]);

  const toneMap = isHdr(video) && (await listed(tools.ffmpeg, "filters", task.signal)).has("zscale");
  if (isHdr(video) && !toneMap) task.log("This ffmpeg has no zscale filter, so the HDR colours will look pale.");
  const encode = (encoder: Encoder) => write(videoArgs(input, encoder, { toneMap, overlay: overlay?.filter }), encoder);

  const accelerated = await tools.encoders.find(hardware);
  if (accelerated) {
    try {
      return await encode(accelerated);
    } catch (error) {
      if (task.signal.aborted || !(error instanceof TaskError && error.code === "program_failed")) throw error;
      task.log(`${accelerated.name} could not encode this video, so libx264 does. ${error.message}`);
    }
  } else if (hardware !== "auto" && hardware !== "none") {
    task.log(`${hardware} does not work on this machine, so libx264 encodes.`);
  }
  return encode(LIBX264);
}
