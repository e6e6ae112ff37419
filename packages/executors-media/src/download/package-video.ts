import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type TaskContext, TaskError } from "@fredica/core";
import type { Media } from "../ffmpeg/probe";
import { runFfmpeg } from "../ffmpeg/run-ffmpeg";
import type { Toolbox } from "../toolbox";
import { containerLanguage, languageCode } from "../transcript/language";
import { readSubtitles } from "../transcript/subtitle-reader";
import { formatSrt } from "../transcript/subtitle-writer";
import type { Download } from "./yt-dlp";

export const CONTAINERS = {
  ".mp4": { probedAs: "mov", args: ["-c:s", "mov_text", "-movflags", "+faststart", "-f", "mp4"] },
  ".mkv": { probedAs: "matroska", args: ["-c:s", "srt", "-f", "matroska"] },
} as const;
export type Extension = keyof typeof CONTAINERS;

const FITS_MP4 = new Set(["h264", "hevc", "av1", "aac", "mp3"]);

interface Track {
  /** A clean SRT file beside the download. */
  name: string;
  language: string | undefined;
}

/** Rewrites the fetched subtitles as SRT. One that is empty or unreadable is left out: the video is still of use. */
export async function prepareTracks(download: Download): Promise<{ tracks: Track[]; notes: string[] }> {
  const tracks: Track[] = [];
  const notes: string[] = [];
  // The first track is the default. Any but the spoken language is a translation, and "ai-" marks a machine's work.
  const rank = ({ tag }: { tag: string }) =>
    2 * Number(languageCode(tag) !== download.language) + Number(tag.startsWith("ai-"));
  for (const { tag, path } of download.subtitles.toSorted((a, b) => rank(a) - rank(b))) {
    const file = await readSubtitles(path, "utf-8", `the "${tag}" track`).catch((error) => {
      if (!(error instanceof TaskError)) throw error;
      notes.push(`A subtitle track was left out: ${error.message}`);
    });
    if (!file?.segments.length) continue;
    if (tracks.length === 0) notes.push(...file.notes);
    const name = `track-${tracks.length}.srt`;
    await writeFile(join(dirname(path), name), formatSrt(file.segments));
    tracks.push({ name, language: languageCode(tag) });
  }
  return { tracks, notes };
}

/** MP4 cannot hold subtitles that overlap, nor every codec. */
export function bestContainer(media: Media, tracks: readonly Track[]): Extension {
  const fits = [media.video, media.audio].every((stream) => !stream || FITS_MP4.has(stream.codec_name ?? ""));
  return fits && tracks.length === 0 ? ".mp4" : ".mkv";
}

/** Puts the tracks into the video without re-encoding, so that a download is read like any other file from then on. */
export async function packageVideo(
  tools: Toolbox,
  job: { media: Media; tracks: readonly Track[]; extension: Extension },
  task: TaskContext,
): Promise<string> {
  const { media, tracks } = job;
  const container = CONTAINERS[job.extension];
  if (tracks.length === 0 && media.format === container.probedAs) return media.path;
  const scratch = dirname(media.path);
  const args = [
    tracks.flatMap(({ name }) => ["-f", "srt", "-i", name]),
    ["-map", "0:V?", "-map", "0:a?"],
    tracks.flatMap(({ language }, index) => [
      "-map",
      `${index + 1}`,
      `-metadata:s:s:${index}`,
      `language=${containerLanguage(language)}`,
    ]),
    media.textSubtitles.flatMap(({ index }) => ["-map", `0:${index}`]),
    ["-c", "copy", ...container.args, "packaged"],
  ].flat();
  const onProgress = (fraction: number) => task.progress(0.95 + 0.05 * fraction, "Packaging");
  await runFfmpeg(tools.ffmpeg, { input: media, args, task, scratch, onProgress });
  return join(scratch, "packaged");
}
