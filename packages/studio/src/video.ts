import type { DefinitionSummary, JsonObject, RunSummary } from "@fredica/core/model";

export const PIPELINE_ID = "sys_video_pipeline";

export const isPipeline = ({ id, parent_def_id }: DefinitionSummary): boolean =>
  id === PIPELINE_ID || parent_def_id === PIPELINE_ID;

export const FILE_KINDS = ["video", "transcript", "srt", "vtt", "rewritten_srt", "rewritten_vtt", "summary"] as const;
export type FileKind = (typeof FILE_KINDS)[number];

export const VIDEO_ORDERS = ["newest", "oldest", "title", "longest"] as const;
export type VideoOrder = (typeof VIDEO_ORDERS)[number];

/** What one run has made so far, in brief. */
export interface BriefResult {
  title: string;
  duration_sec: number | null;
  has_picture: boolean;
  summary: string | null;
  /** For a source with no picture, "video" is its sound. */
  files: FileKind[];
}

export interface Result extends BriefResult {
  inputs: JsonObject;
  /** That of the file "video", with its dot. */
  extension: string;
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

/** A run of the video pipeline or of a fork of it, together with all the runs that went on from it. */
export interface VideoSummary extends BriefResult {
  /** That of its first run. */
  id: string;
  added_at: number;
  /** Its newest run. */
  run: RunSummary;
  /** The run whose result this is: the newest that completed, or else the newest. */
  result_run_id: string;
}

export interface Video extends VideoSummary, Result {
  /** Newest first. */
  runs: RunSummary[];
}

export interface VideoList {
  items: VideoSummary[];
  has_more: boolean;
}
