import { stat } from "node:fs/promises";
import { text } from "node:stream/consumers";
import type { TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { brief } from "../one-line";
import type { Program } from "../programs/program";
import { runProgram } from "../programs/run-program";
import { roundToMs } from "../seconds";
import { languageCode } from "../transcript/language";
import { describeRefusedFormat, inputArgs } from "./input-formats";

const TEXT_SUBTITLES = new Set(["subrip", "srt", "ass", "ssa", "mov_text", "webvtt", "text"]);
const STILL_BRANDS = new Set(["avif", "heic", "heix", "mif1"]);
/** No real format stretches its pixels more, and a file that says so must not make a huge picture. */
export const MAX_STRETCH = 4;

/** A stream as ffprobe prints it. */
export interface Stream {
  index: number;
  codec_type?: string;
  codec_name?: string;
  profile?: string;
  width?: number;
  height?: number;
  sample_aspect_ratio?: string;
  pix_fmt?: string;
  field_order?: string;
  color_transfer?: string;
  avg_frame_rate?: string;
  nb_frames?: string;
  sample_rate?: string;
  channels?: number;
  disposition?: {
    default?: number;
    forced?: number;
    attached_pic?: number;
    comment?: number;
    visual_impaired?: number;
  };
  tags?: Record<string, string | undefined>;
  side_data_list?: { rotation?: number }[];
}

interface Report {
  program_version?: { version?: string };
  streams?: Stream[];
  format?: { format_name?: string; duration?: string; tags?: { major_brand?: string } };
}

export interface Media {
  path: string;
  /** ffmpeg's first name for the container, such as "mov" or "matroska". */
  format: string;
  /** 0 when the file does not state it. */
  duration: number;
  bytes: number;
  streams: Stream[];
  /** The picture and the sound that a player would choose. */
  video: Stream | undefined;
  audio: Stream | undefined;
  textSubtitles: Stream[];
  /** Whether the ffmpeg at hand, as on Ubuntu 22.04, has older names for some options. */
  ffmpegBefore51: boolean;
}

/** Describes a video or audio file, and says in one line what anything else is. */
export async function probe(ffprobe: Program, path: string, signal: AbortSignal, name = quote(path)): Promise<Media> {
  const { size } = await stat(path);
  if (size === 0) throw permanentFailure("not_media", `${name} is empty.`);
  let json = "";
  const args = [
    "-v",
    "error",
    "-of",
    "json",
    "-show_format",
    "-show_streams",
    "-show_program_version",
    ...inputArgs(path),
  ];
  const exit = await runProgram(ffprobe, args, { signal, read: async (stdout) => (json = await text(stdout)) });
  if (!exit.ok) throw unreadable(name, path, exit.stderr);

  const { streams = [], format = {}, program_version } = JSON.parse(json) as Report;
  const ofType = (type: string) => streams.filter((stream) => stream.codec_type === type);
  const media: Media = {
    path,
    format: format.format_name?.split(",")[0] ?? "",
    duration: roundToMs(Number(format.duration) || 0),
    bytes: size,
    streams,
    video: preferDefault(ofType("video").filter((stream) => !stream.disposition?.attached_pic)),
    audio: mainSound(ofType("audio")),
    textSubtitles: ofType("subtitle").filter(isTextSubtitle),
    ffmpegBefore51: /^n?(4\.|5\.0)/.test(program_version?.version ?? ""),
  };
  const still = media.format === "gif" && media.video?.nb_frames === "1";
  if (still || STILL_BRANDS.has(format.tags?.major_brand ?? "")) throw notMedia(name, "a picture");
  if (!media.video && !media.audio && media.textSubtitles.length === 0) {
    throw permanentFailure("not_media", `${name} holds no video or audio.`);
  }
  return media;
}

export function requireVideo(media: Media): Stream {
  if (media.video) return media.video;
  const holds = media.audio ? "audio" : "subtitles";
  throw permanentFailure("no_video", `${quote(media.path)} is not a video: it holds only ${holds}.`);
}

export function requireAudio(media: Media): Stream {
  if (media.audio) return media.audio;
  throw permanentFailure("no_audio", `${quote(media.path)} has no audio track.`);
}

export function isTextSubtitle(stream: Stream): boolean {
  return TEXT_SUBTITLES.has(stream.codec_name ?? "");
}

export function preferDefault(streams: readonly Stream[]): Stream | undefined {
  return streams.find((stream) => stream.disposition?.default) ?? streams[0];
}

/** A commentary, or a description for the blind, is taken only if it is the default or all there is. */
export function mainSound(tracks: readonly Stream[]): Stream | undefined {
  const isMain = ({ disposition: marks }: Stream) => marks?.default || !(marks?.comment || marks?.visual_impaired);
  return preferDefault(tracks.filter(isMain)) ?? tracks[0];
}

export function streamLanguage(stream: Stream): string | undefined {
  return languageCode(stream.tags?.language ?? stream.tags?.LANGUAGE);
}

/** The picture's size as it is shown, after the stretch of a DVD's pixels and the turn that phones record. */
export function shownSize(video: Stream): { width: number; height: number } {
  const { sample_aspect_ratio = "", side_data_list = [] } = video;
  const [across = 0, down = 0] = sample_aspect_ratio.split(":").map(Number);
  const pixelShape = across / down || 1;
  const stretched = (side = 0, by: number) => Math.round(side * Math.min(Math.max(by, 1), MAX_STRETCH));
  const [width, height] = [stretched(video.width, pixelShape), stretched(video.height, 1 / pixelShape)];
  const sideways = side_data_list.some(({ rotation = 0 }) => Math.abs(Math.round(rotation)) % 180 === 90);
  return sideways ? { width: height, height: width } : { width, height };
}

function notMedia(name: string, kind: string): TaskError {
  return permanentFailure("not_media", `${name} is ${kind}, not a video or audio file.`);
}

function unreadable(name: string, path: string, stderr: readonly string[]): TaskError {
  const refused = stderr.join("\n").match(/^\[(\w+) @ \w+\] Format not on whitelist/m)?.[1];
  if (refused) return notMedia(name, describeRefusedFormat(refused));
  const reason = stderr[0]?.replace(/^\[.*? @ \w+\] /, "").replace(`file:${path}: `, "") ?? "unknown format";
  return permanentFailure("not_media", `${name} is not a video or audio file, or is damaged (${brief(reason)}).`);
}
