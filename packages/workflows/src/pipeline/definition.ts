import type { JsonObject } from "@fredica/core";
import { llmAnalysis } from "../analysis/definition";
import { at, branches, chain, type SystemDefinition } from "../graph";
import { analysisContract } from "./analysis-contract";
import { pipelineInputs } from "./inputs";
import { OUTPUT_DIR } from "./run-folder";
import { videoSource } from "./source-definition";
import { videoText } from "./text-definition";

const input_path = "%context.probe.path%";
const audio_track = "%context.probe.audio_track ?? null%";
const folder = "%context.plan.folder%";

/** Hands inputs on to a slot, with null for one that is absent. */
const handedOn = (...names: string[]) => Object.fromEntries(names.map((name) => [name, `%inputs.${name} ?? null%`]));

/** The schema of an object that must have these fields, of these types. */
const needing = (types: Record<string, string>): JsonObject => ({
  type: "object",
  properties: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
  required: Object.keys(types),
});

// An earlier run's results are found by these nodes' ids when it is analysed again, so the ids must stay.
export const videoPipeline: SystemDefinition = {
  id: "sys_video_pipeline",
  name: "Video pipeline",
  description: "From a Bilibili id, a link or a file to a playable video, a transcript, subtitles and a summary.",
  input_schema: pipelineInputs,
  nodes: [
    {
      id: "probe",
      type: "SUB_WORKFLOW",
      sub_def_id: videoSource.id,
      label: "Get the video",
      wants: needing({ path: "string", duration_sec: "number", has_video: "boolean", has_audio: "boolean" }),
      position: at(0, 0),
      input_mapping: {
        source: "%inputs.source%",
        ...handedOn("page", "max_height", "output_dir", "language", "audio_track"),
      },
    },
    {
      id: "transcriber",
      type: "TASK",
      task_type: "TRANSCRIBER_INFO",
      label: "Find the transcriber",
      position: at(0, 1),
    },
    {
      id: "model",
      type: "TASK",
      task_type: "LLM_MODEL_INFO",
      label: "Find the model",
      position: at(0, 2),
      payload_tpl: { model_id: "%inputs.model_id ?? null%" },
    },
    {
      id: "plan",
      type: "TASK",
      task_type: "PLAN_VIDEO",
      label: "Plan, and make the folder",
      position: at(1, 1),
      payload_tpl: {
        source: "%inputs.source%",
        title: "%inputs.title ?? null%",
        site_title: "%context.probe.site_title ?? null%",
        source_kind: "%context.probe.source_kind ?? 'file'%",
        output_dir: OUTPUT_DIR,
        language: "%inputs.language ?? null%",
        text_source: "%inputs.text_source%",
        subtitle_path: "%inputs.subtitle_path ?? null%",
        ...handedOn("subtitle_encoding", "audio_track"),
        analysis: "%inputs.analysis%",
        model_id: "%inputs.model_id ?? null%",
        model: "%context.model%",
        transcriber: "%context.transcriber%",
        media: "%context.probe%",
      },
    },
    {
      id: "has_video",
      type: "CONDITION",
      label: "What must be converted?",
      position: at(2, 0),
      // A sound file that browsers play is left as it is.
      condition_expr: `ctx.probe.has_video ? "picture"
  : !ctx.probe.has_audio || !(ctx.probe.audio_track > 1) && /^(mp3 mp3|flac flac|ogg (opus|vorbis)|wav pcm_s16le|(mov|aac) aac)$/.test(
    ctx.probe.format + " " + ctx.probe.streams.find((stream) => stream.type === "audio").codec) ? [] : "sound"`,
    },
    {
      id: "transcode",
      type: "TASK",
      task_type: "TRANSCODE_MP4",
      label: "Make the MP4",
      position: at(3, 0),
      payload_tpl: { input_path, audio_track, output_path: `${folder}/video.mp4` },
    },
    {
      id: "sound",
      type: "TASK",
      task_type: "EXTRACT_AUDIO",
      label: "Make the M4A",
      position: at(3, 1),
      payload_tpl: { input_path, audio_track, output_path: `${folder}/audio.m4a`, sample_rate: 44_100, channels: 2 },
    },
    {
      id: "transcript",
      type: "SUB_WORKFLOW",
      sub_def_id: videoText.id,
      label: "Find the text",
      wants: needing({ text: "string", segments: "array", lang_code: "string", word_count: "number" }),
      position: at(2, 2),
      input_mapping: { media: "%context.probe%", plan: "%context.plan%", ...handedOn("language", "subtitle_encoding") },
    },
    {
      id: "can_analyze",
      type: "CONDITION",
      label: "Text, and a model?",
      position: at(3, 2),
      condition_expr: "ctx.plan.analyze && ctx.transcript.word_count > 0",
    },
    // With no on_error edge, a failure here leaves a run that `resume` can finish, keeping what was paid for.
    // With no output_mapping, a fork need change only sub_def_id.
    {
      id: "ai_analysis",
      type: "SUB_WORKFLOW",
      sub_def_id: llmAnalysis.id,
      label: "Analyse",
      ...analysisContract,
      position: at(4, 3),
      input_mapping: {
        title: "%context.plan.title%",
        text: "%context.transcript.text%",
        segments: "%context.transcript.segments%",
        lang_code: "%context.transcript.lang_code%",
        model_id: "%inputs.model_id ?? null%",
        output_language: "%inputs.output_language%",
        rewrite_subtitles: "%inputs.rewrite_subtitles%",
      },
    },
    {
      id: "finalize",
      type: "TASK",
      task_type: "WRITE_VIDEO_REPORT",
      label: "Write the summary",
      position: at(5, 1),
      join: "any",
      payload_tpl: {
        folder,
        title: "%context.plan.title%",
        duration_sec: "%context.probe.duration_sec%",
        video_path: "%context.transcode.output_path ?? null%",
        transcript: "%context.transcript%",
        analysis: "%context.ai_analysis ?? null%",
        analysis_note: "%context.plan.analysis_note ?? null%",
      },
    },
  ],
  edges: [
    ...["probe", "transcriber", "model"].flatMap((id) => chain(id, "plan")),
    ...chain("plan", "has_video"),
    ...branches("has_video", { picture: "transcode", sound: "sound" }),
    ...chain("transcode", "finalize"),
    ...chain("sound", "finalize"),
    ...chain("plan", "transcript", "can_analyze"),
    ...branches("can_analyze", { true: "ai_analysis", false: "finalize" }),
    ...chain("ai_analysis", "finalize"),
  ],
  output: {
    title: "%context.plan.title%",
    folder,
    duration_sec: "%context.probe.duration_sec%",
    text_source: "%context.transcript.source ?? null%",
    lang_code: "%context.finalize.lang_code%",
    summary: "%context.finalize.summary ?? null%",
    files: "%context.finalize.files%",
    notes: "%context.finalize.notes%",
  },
};
