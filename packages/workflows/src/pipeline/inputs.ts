import type { JsonObject } from "@fredica/core";
import { analysisChoices } from "../analysis/choices";

export const TEXT_SOURCES = ["subtitles", "speech", "picture"] as const;
export const ANALYSIS_MODES = ["auto", "always", "never"] as const;

const fields = {
  source: {
    type: "string",
    minLength: 1,
    title: "Video",
    description: "A Bilibili id or link, another link, or the path of a video or audio file.",
  },
  page: {
    type: "integer",
    minimum: 1,
    title: "Part",
    description: "The part of a Bilibili video that has several. Left out, the link's or the first.",
  },
  max_height: {
    type: "integer",
    minimum: 144,
    title: "Largest picture",
    description: "The height in pixels that a download should not pass. Left out, 1080.",
  },
  title: {
    type: "string",
    title: "Title",
    description: "Names the folder and heads the summary. Left out, the site's title or the file's name.",
  },
  output_dir: {
    type: "string",
    minLength: 1,
    title: "Output folder",
    description: "Each run makes a folder of its own in here. Left out, the host's output folder.",
  },
  language: {
    type: "string",
    title: "Language of the video",
    description: 'A code such as "en" or "zh". Left out, it is detected.',
  },
  audio_track: {
    type: "integer",
    minimum: 1,
    title: "Sound track",
    description:
      "Its number, from 1, in a video that has several. Left out, the one in the video's language, or the default.",
  },
  text_source: {
    type: "string",
    enum: ["auto", ...TEXT_SOURCES],
    default: "auto",
    title: "Where the text comes from",
    description: 'With "auto": existing subtitles, else the speech, else subtitles drawn in the picture.',
  },
  subtitle_path: {
    type: "string",
    title: "Subtitle file",
    description: "An SRT, WebVTT or ASS file to use in place of the video's own tracks.",
  },
  subtitle_encoding: {
    type: "string",
    title: "Subtitle encoding",
    description: 'For subtitles that are not UTF-8, such as "gbk".',
  },
  analysis: {
    type: "string",
    enum: [...ANALYSIS_MODES],
    default: "auto",
    title: "Analysis",
    description: 'With "auto", it is skipped if it needs a chat model and the host has none.',
  },
};

export const pipelineInputs: JsonObject = {
  type: "object",
  properties: { ...fields, ...analysisChoices },
  required: ["source"],
  additionalProperties: false,
};

/** The same fields for a slot, whose mapping gives null for one that is absent. */
const handedOn = (...names: (keyof typeof fields)[]): JsonObject =>
  Object.fromEntries(names.map((name) => [name, { ...fields[name], type: [fields[name].type, "null"] }]));

export const sourceInputs: JsonObject = {
  type: "object",
  properties: { source: fields.source, ...handedOn("page", "max_height", "output_dir", "language", "audio_track") },
  required: ["source"],
};

export const textInputs: JsonObject = {
  type: "object",
  properties: {
    media: { type: "object", title: "File", description: "The result of PROBE_MEDIA." },
    plan: { type: "object", title: "Plan", description: "The result of PLAN_VIDEO." },
    ...handedOn("language", "subtitle_encoding"),
  },
  required: ["media", "plan"],
};
