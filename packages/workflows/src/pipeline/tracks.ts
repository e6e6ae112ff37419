import { basename } from "node:path";
import { TaskError } from "@fredica/core";
import { readSubtitles, subtitlesBeside } from "@fredica/executors-media";
import type { FileRoots } from "@fredica/file-roots";
import { z } from "zod";
import { languageName } from "../language-name";

export const mediaSchema = z.object({
  path: z.string(),
  has_video: z.boolean(),
  has_audio: z.boolean(),
  audio_track: z.int().nullish(),
  spoken_language: z.string(),
  streams: z.array(
    z.object({
      index: z.int(),
      type: z.string(),
      language: z.string(),
      default: z.boolean(),
      is_text: z.boolean().optional(),
      forced: z.boolean().optional(),
    }),
  ),
  notes: z.array(z.string()).default([]),
});
type Media = z.infer<typeof mediaSchema>;

/** A file beside the video, or else one of its own tracks. */
interface Subtitles {
  path?: string;
  index?: number;
  language: string | undefined;
}

interface SubtitleChoice {
  chosen: Subtitles | undefined;
  /** What a reader should know if the text comes from them. */
  note: string | null;
  /** Why a file was passed over. */
  refusals: string[];
}

/** Those in the spoken language, else those that state none, else any. A file comes before a track, as in a player. */
export async function chooseSubtitles(
  roots: FileRoots,
  media: Media,
  spoken: string | undefined,
  encoding: string | undefined,
): Promise<SubtitleChoice> {
  const refusals: string[] = [];
  const files: Subtitles[] = [];
  for (const { path, language } of await subtitlesBeside(media.path)) {
    // One that the host does not allow is not even named.
    const readable = await roots.readable(path).catch(() => undefined);
    try {
      if (readable && (await readSubtitles(readable, encoding)).segments.length > 0)
        files.push({ path: readable, language });
    } catch (error) {
      if (!(error instanceof TaskError)) throw error;
      refusals.push(`${basename(path)}, beside the video, was not used. ${error.message}`);
    }
  }
  // A forced track has only the signs and the foreign lines.
  const tracks = media.streams
    .filter(({ is_text, forced }) => is_text && !forced)
    .sort((a, b) => Number(b.default) - Number(a.default))
    .map(({ index, language }): Subtitles => ({ index, language: language === "und" ? undefined : language }));
  const all = [...files, ...tracks];
  const inLanguage = (code: string | undefined) => all.find(({ language }) => language === code);
  const chosen = spoken
    ? (inLanguage(spoken) ?? inLanguage(undefined) ?? all[0])
    : (files.find(({ language }) => !language) ?? all[0]);
  const notes = [
    chosen?.path && `The text is from ${basename(chosen.path)}, beside the video.`,
    chosen && doubtOn(chosen, all, spoken),
  ];
  return { chosen, refusals, note: notes.filter(Boolean).join(" ") || null };
}

function doubtOn({ language }: Subtitles, all: readonly Subtitles[], spoken: string | undefined): string | undefined {
  if (language === undefined || language === spoken) return undefined;
  const opening = `The subtitles in ${languageName(language)} were read`;
  if (spoken) {
    return `${opening}, as there are none in ${languageName(spoken)}. For what is said, set text_source to "speech".`;
  }
  const others = new Set(all.flatMap((each) => (each.language && each.language !== language ? each.language : [])));
  return others.size > 0 ? `${opening}. For others, set language to one of: ${[...others].join(", ")}.` : undefined;
}

/** Says which of several sound tracks was taken, unless it is the one that the user asked for. */
export function soundTrackNote(media: Media, asked: { language?: string; audio_track?: number }): string[] {
  const tracks = media.streams.filter(({ type }) => type === "audio");
  const inLanguage = tracks.filter(({ language }) => language === asked.language);
  if (tracks.length < 2 || !media.audio_track || asked.audio_track || inLanguage.length === 1) return [];
  const offered = tracks.map(
    ({ language }, at) => `${at + 1}${language === "und" ? "" : ` (${languageName(language)})`}`,
  );
  return [`Sound track ${media.audio_track} was used. For another, set audio_track to one of: ${offered.join(", ")}.`];
}
