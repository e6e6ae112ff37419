import type { Readable } from "node:stream";
import type { TaskContext } from "@fredica/core";
import { type Media, requireVideo, shownSize } from "../ffmpeg/probe";
import { runFfmpeg } from "../ffmpeg/run-ffmpeg";
import type { Toolbox } from "../toolbox";
import type { Segment } from "../transcript/transcript";
import { type Caption, findCaptions } from "./captions";
import { joinReadings, type TimedReading } from "./join-readings";
import { type Reading, readImages, requireModels } from "./tesseract";
import type { Size } from "./text-mask";

/** Every picture is scaled to this on its shorter side, so that strokes are about as thick in all of them. */
const SHORT_SIDE = 720;
const MAX_LONG_SIDE = 2560;
const MIN_SIDE = 16;
const BAND = 1 / 3;
const IMAGES_PER_BATCH = 64;

interface OcrJob {
  input: Media;
  /** tesseract's names for them. */
  models: readonly string[];
  region: "bottom" | "top" | "full";
  text_color: "light" | "dark";
  fps: number;
}

/** Reads the lines that a video shows. Frames stream through, and only a batch of captions is held at a time. */
export async function readPicture(tools: Toolbox, job: OcrJob, task: TaskContext): Promise<Segment[]> {
  const { input, models, region, fps } = job;
  const { signal } = task;
  const video = requireVideo(input);
  const whole = workingSize(shownSize(video));
  const size = { ...whole, height: region === "full" ? whole.height : Math.round(whole.height * BAND) };
  const filters = [
    `fps=${fps}:start_time=0:round=up`,
    region !== "full" && `crop=iw:ceil(ih*${BAND}):0:${region === "top" ? 0 : "ih-oh"}:exact=1`,
    `scale=${size.width}:${size.height},format=gray`,
    job.text_color === "dark" && "negate",
  ].filter(Boolean);

  await requireModels(tools.tesseract, models, signal);
  const readings: TimedReading[] = [];
  const readBatch = async (captions: readonly Caption[], scratch: string) => {
    const images = captions.map(({ image }) => image);
    const found = await readImages(tools.tesseract, { images, models, scratch, signal });
    for (const [index, { firstFrame, frames }] of captions.entries()) {
      readings.push({ firstFrame, frames, ...(found[index] as Reading) });
    }
  };
  await tools.withTemporaryFolder((scratch) =>
    runFfmpeg(tools.ffmpeg, {
      input,
      args: ["-map", `0:${video.index}`, "-vf", filters.join(","), "-f", "rawvideo", "pipe:1"],
      task,
      scratch,
      onProgress: (fraction) => task.progress(fraction),
      async read(stdout) {
        const batch: Caption[] = [];
        for await (const caption of findCaptions(framesOf(stdout, size), size)) {
          if (batch.push(caption) === IMAGES_PER_BATCH) await readBatch(batch.splice(0), scratch);
        }
        await readBatch(batch, scratch);
      },
    }),
  );
  return joinReadings(readings, fps);
}

function workingSize({ width, height }: Size): Size {
  const scale = Math.min(SHORT_SIDE / Math.min(width, height), MAX_LONG_SIDE / Math.max(width, height));
  const scaled = (side: number) => Math.max(MIN_SIDE, Math.round(side * scale) || 0);
  return { width: scaled(width), height: scaled(height) };
}

/** Each frame is valid until the next is asked for. */
async function* framesOf(stream: Readable, { width, height }: Size): AsyncGenerator<Uint8Array> {
  const frame = Buffer.alloc(width * height);
  let filled = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    for (let used = 0; used < chunk.length; ) {
      const copied = chunk.copy(frame, filled, used);
      used += copied;
      filled = (filled + copied) % frame.length;
      if (filled === 0) yield frame;
    }
  }
}
