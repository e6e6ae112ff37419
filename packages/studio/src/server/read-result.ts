import { extname } from "node:path";
import type { Run } from "@fredica/core";
import { FILE_KINDS, type FileKind, type Result } from "../video";

export interface StoredResult {
  result: Result;
  paths: Map<string, string>;
  /** What it was made from: links, and files that may be uploads or downloads. */
  sources: string[];
}

const textOr = <Fallback>(value: unknown, fallback: Fallback): string | Fallback =>
  typeof value === "string" ? value : fallback;
const listOf = <Item>(value: unknown, fits: (item: Item) => boolean): Item[] =>
  Array.isArray(value) ? value.filter((item) => item != null && fits(item)) : [];
const isText = (item: string): boolean => typeof item === "string";

/** It reads the steps' results, not the run's output, so that a video plays even if a later step has failed. */
export function readResult({ context, inputs }: Run): StoredResult {
  const { probe, plan, model, transcode, sound, transcript, ai_analysis: analysis, finalize } = context;
  // Earlier versions of the pipeline, and their forks, download at the top level.
  const download = (context.download_bilibili ?? context.download_link)?.output_path;
  const isDownload = ["bilibili", "link"].includes(probe?.source_kind);
  const made: Partial<Record<FileKind, unknown>> = {
    ...transcript?.files,
    ...finalize?.files,
    video: probe?.has_video === false ? (sound?.output_path ?? probe.path) : transcode?.output_path,
  };
  const kinds = FILE_KINDS.filter((kind) => typeof made[kind] === "string");
  const source = textOr(inputs.source, "");
  const lacked_model =
    model?.available === false && inputs.analysis === "auto" && transcript?.word_count > 0 && !analysis;
  const result: Result = {
    inputs,
    extension: extname(textOr(made.video, "")),
    title: textOr(plan?.title ?? inputs.title, source.includes("://") ? source : source.replace(/^.*[\\/]/, "")),
    duration_sec: typeof probe?.duration_sec === "number" ? probe.duration_sec : null,
    has_picture: probe?.has_video !== false,
    // A fork's slot may give anything, so each field is checked.
    summary: textOr(finalize?.summary, null),
    files: kinds,
    folder: textOr(plan?.folder, null),
    lang_code: textOr(finalize?.lang_code ?? transcript?.lang_code, null),
    rewritten_lang_code: textOr(analysis?.subtitles?.lang_code, null),
    lacked_model,
    topics: listOf(analysis?.topics, isText),
    chapters: listOf(analysis?.chapters, ({ start, title }) => typeof start === "number" && isText(title)),
    segments: listOf(transcript?.segments, ({ start, text }) => typeof start === "number" && isText(text)),
    notes: listOf(finalize?.notes, isText).filter((note) => !lacked_model || note !== plan?.analysis_note),
  };
  return {
    result,
    paths: new Map(kinds.map((kind) => [kind, made[kind] as string])),
    sources: listOf([inputs.source, inputs.subtitle_path, isDownload ? probe.path : download], isText),
  };
}
