import type { DefinitionSummary, RunSummary } from "@fredica/core/model";

export const PIPELINE_ID = "sys_video_pipeline";

export const isPipeline = ({ id, parent_def_id }: DefinitionSummary): boolean =>
  id === PIPELINE_ID || parent_def_id === PIPELINE_ID;

export const FILE_KINDS = ["video", "transcript", "srt", "vtt", "rewritten_srt", "rewritten_vtt", "summary"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** A run of the video pipeline, or of a fork of it, with as much as it has made so far. */
export interface VideoSummary {
  run: RunSummary;
  title: string;
  duration_sec: number | null;
  has_picture: boolean;
  summary: string | null;
  /** For a source with no picture, "video" is the source itself. */
  files: FileKind[];
}

export interface Video extends VideoSummary {
  folder: string | null;
  lang_code: string | null;
  rewritten_lang_code: string | null;
  /** There was text to summarise, and no model to do it. */
  lacked_model: boolean;
  topics: string[];
  chapters: { start: number; title: string }[];
  segments: { start: number; end: number; text: string }[];
  notes: string[];
}

export interface VideoList {
  items: VideoSummary[];
  has_more: boolean;
}
