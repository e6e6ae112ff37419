import { defineExecutor } from "@fredica/core";
import { z } from "zod";
import { isTextSubtitle, type Stream, shownSize, streamLanguage } from "../ffmpeg/probe";
import { audioTrackField, soundTracks, withSoundTrack } from "../ffmpeg/sound-track";
import { payloadSchema } from "../payload";
import { roundToMs } from "../seconds";
import type { Toolbox } from "../toolbox";
import { UNKNOWN_LANGUAGE } from "../transcript/language";

const streamSchema = z.object({
  index: z.number().describe("Its number in the file."),
  type: z.string().describe('"video", "audio", "subtitle", "cover", "attachment" or "data".'),
  codec: z.string().describe("ffmpeg's name for its codec."),
  language: z.string().describe('A code such as "en", or "und".'),
  default: z.boolean().describe("Whether the file marks it as the one to play."),
  title: z.string().optional(),
  width: z.number().optional().describe("As shown, after any rotation."),
  height: z.number().optional().describe("As shown, after any rotation."),
  fps: z.number().optional(),
  pixel_format: z.string().optional(),
  channels: z.number().optional(),
  sample_rate: z.number().optional(),
  forced: z.boolean().optional().describe("Whether a subtitle track has only the signs and the foreign lines."),
  is_text: z.boolean().optional().describe("Whether a subtitle track is text and not pictures."),
});

export function probeMedia(tools: Toolbox) {
  return defineExecutor({
    type: "PROBE_MEDIA",
    title: "Inspect a media file",
    category: "Video and audio",
    icon: "search",
    description: "Reads the length, streams and languages of a video or audio file.",
    effects: "none",
    input: payloadSchema({ input_path: z.string().describe("The video or audio file."), audio_track: audioTrackField }),
    output: z.object({
      path: z.string().describe("The file's absolute path."),
      format: z.string().describe("ffmpeg's name for its container."),
      size_bytes: z.number().describe("The file's size."),
      duration_sec: z.number().describe("Its length in seconds."),
      has_video: z.boolean().describe("Whether it has a moving picture. Cover art is none."),
      has_audio: z.boolean().describe("Whether it has a sound track."),
      has_subtitle: z.boolean().describe("Whether it has a text subtitle track."),
      width: z.number().describe("The picture's width as shown, or 0."),
      height: z.number().describe("The picture's height as shown, or 0."),
      audio_languages: z.array(z.string()).describe("The languages that its sound tracks state."),
      audio_track: z.int().nullable().describe("The number of the chosen sound track, from 1, or null with no sound."),
      spoken_language: z.string().describe('The language that this track states, or "und".'),
      subtitle_languages: z.array(z.string()).describe("The languages that its text subtitle tracks state."),
      streams: z.array(streamSchema).describe("Every stream."),
    }),
    async run(payload, task) {
      const media = withSoundTrack(await tools.open(payload.input_path, task), payload.audio_track);
      return {
        path: media.path,
        format: media.format,
        size_bytes: media.bytes,
        duration_sec: media.duration,
        has_video: media.video !== undefined,
        has_audio: media.audio !== undefined,
        has_subtitle: media.textSubtitles.length > 0,
        ...(media.video ? shownSize(media.video) : { width: 0, height: 0 }),
        audio_languages: languagesOf(soundTracks(media)),
        audio_track: media.audio ? soundTracks(media).indexOf(media.audio) + 1 : null,
        spoken_language: (media.audio && streamLanguage(media.audio)) ?? UNKNOWN_LANGUAGE,
        subtitle_languages: languagesOf(media.textSubtitles),
        streams: media.streams.map(describeStream),
      };
    },
  });
}

function languagesOf(streams: readonly Stream[]): string[] {
  return [...new Set(streams.flatMap((stream) => streamLanguage(stream) ?? []))];
}

function describeStream(stream: Stream): z.infer<typeof streamSchema> {
  const type = stream.disposition?.attached_pic ? "cover" : (stream.codec_type ?? "data");
  const [frames = 0, seconds = 0] = (stream.avg_frame_rate ?? "").split("/").map(Number);
  return {
    index: stream.index,
    type,
    codec: stream.codec_name ?? "unknown",
    language: streamLanguage(stream) ?? UNKNOWN_LANGUAGE,
    default: stream.disposition?.default === 1,
    title: stream.tags?.title,
    ...(type === "video" && { ...shownSize(stream), pixel_format: stream.pix_fmt }),
    ...(type === "video" && seconds > 0 && { fps: roundToMs(frames / seconds) }),
    ...(type === "audio" && { channels: stream.channels, sample_rate: Number(stream.sample_rate) || 0 }),
    ...(type === "subtitle" && { is_text: isTextSubtitle(stream), forced: stream.disposition?.forced === 1 }),
  };
}
