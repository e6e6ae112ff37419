import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { askedLanguage, UNKNOWN_LANGUAGE } from "../transcript/language";
import { type Media, mainSound, type Stream, streamLanguage } from "./probe";

export const audioTrackField = z
  .union([z.int().min(1), z.string()])
  .optional()
  .describe('The sound track: its number among them, from 1, or a language to prefer, such as "en".');

export function soundTracks({ streams }: Media): Stream[] {
  return streams.filter((stream) => stream.codec_type === "audio");
}

/** The same file with another sound track as its `audio`. A language that no track states changes nothing. */
export function withSoundTrack(media: Media, wanted: number | string | undefined): Media {
  const tracks = soundTracks(media);
  if (wanted === undefined || tracks.length === 0) return media;
  if (typeof wanted === "string" && !/^\d+$/.test(wanted)) {
    const language = askedLanguage(wanted);
    const audio = language && mainSound(tracks.filter((track) => streamLanguage(track) === language));
    return audio ? { ...media, audio } : media;
  }
  const audio = tracks[Number(wanted) - 1];
  if (audio) return { ...media, audio };
  const offered = tracks.map((track, index) => `${index + 1} (${streamLanguage(track) ?? UNKNOWN_LANGUAGE})`);
  throw permanentFailure(
    "no_audio",
    `${quote(media.path)} has no sound track ${wanted}. It has: ${offered.join(", ")}.`,
  );
}
