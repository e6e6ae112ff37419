import { at, branches, chain, type SystemDefinition } from "../graph";
import { SPARSE_SEC_PER_WORD } from "./choose-text";
import { textInputs } from "./inputs";

const input_path = "%inputs.media.path%";
const folder = "%inputs.plan.folder%";
const language = "%inputs.plan.language ?? null%";

export const videoText: SystemDefinition = {
  id: "sys_video_text",
  name: "Find a video's text",
  description: "The video pipeline's transcript: from subtitles, else the speech, else the picture.",
  input_schema: textInputs,
  nodes: [
    {
      id: "has_subtitles",
      type: "CONDITION",
      label: "Has subtitles?",
      position: at(0, 0),
      condition_expr: "inputs.plan.try_subtitles",
    },
    {
      id: "subtitles",
      type: "TASK",
      task_type: "EXTRACT_SUBTITLES",
      label: "Read the subtitles",
      position: at(1, 1),
      payload_tpl: {
        input_path: "%inputs.plan.subtitle_path ?? inputs.media.path%",
        language: "%inputs.plan.track_language ?? null%",
        stream_index: "%inputs.plan.track_index ?? null%",
        encoding: "%inputs.subtitle_encoding ?? null%",
      },
    },
    {
      id: "needs_speech",
      type: "CONDITION",
      label: "Else, any speech?",
      position: at(2, 0),
      join: "any",
      condition_expr: "inputs.plan.try_speech && !ctx.subtitles?.word_count",
    },
    {
      id: "split",
      type: "TASK",
      task_type: "SPLIT_AUDIO",
      label: "Cut the sound at pauses",
      position: at(3, 1),
      payload_tpl: { input_path, output_dir: folder, audio_track: "%inputs.media.audio_track ?? null%" },
    },
    {
      id: "transcribe",
      type: "TASK",
      task_type: "TRANSCRIBE_CHUNK",
      label: "Transcribe each chunk",
      position: at(4, 1),
      for_each: "%context.split.chunks%",
      max_parallel: 4,
      max_retries: 3,
      payload_tpl: { input_path: "%item.path%", start_sec: "%item.start_sec%", language: "%inputs.language ?? null%" },
    },
    {
      id: "speech",
      type: "TASK",
      task_type: "MERGE_TRANSCRIPTION",
      label: "Join the chunks' text",
      position: at(5, 1),
      payload_tpl: { chunks: "%context.transcribe%", language },
    },
    {
      id: "clean_up",
      type: "TASK",
      task_type: "DELETE_CHUNKS",
      label: "Delete the chunks",
      position: at(6, 2),
      payload_tpl: { chunks: "%context.split.chunks%" },
    },
    {
      id: "needs_ocr",
      type: "CONDITION",
      label: "Else, text in the picture?",
      position: at(6, 0),
      join: "any",
      condition_expr: `inputs.plan.try_picture && !ctx.subtitles?.word_count
  && (inputs.plan.speech_in_doubt || (ctx.speech?.word_count ?? 0) * ${SPARSE_SEC_PER_WORD} <= inputs.media.duration_sec)`,
    },
    {
      id: "ocr",
      type: "TASK",
      task_type: "OCR_SUBTITLES",
      label: "Read the picture",
      position: at(7, 1),
      payload_tpl: { input_path, language: "%inputs.plan.ocr_language%" },
    },
    {
      id: "save",
      type: "TASK",
      task_type: "SAVE_TRANSCRIPT",
      label: "Write transcript and subtitles",
      position: at(8, 0),
      join: "any",
      payload_tpl: {
        folder,
        subtitles: "%context.subtitles ?? null%",
        speech: "%context.speech ?? null%",
        picture: "%context.ocr ?? null%",
        duration_sec: "%inputs.media.duration_sec%",
        speech_in_doubt: "%inputs.plan.speech_in_doubt%",
        speech_note: "%inputs.plan.speech_note ?? null%",
        notes: "%inputs.plan.notes ?? []%",
        subtitles_note: "%inputs.plan.subtitles_note ?? null%",
      },
    },
  ],
  edges: [
    ...branches("has_subtitles", { true: "subtitles", false: "needs_speech" }),
    ...chain("subtitles", "needs_speech"),
    ...branches("needs_speech", { true: "split", false: "needs_ocr" }),
    ...chain("split", "transcribe", "speech", "needs_ocr"),
    ...chain("speech", "clean_up"),
    ...branches("needs_ocr", { true: "ocr", false: "save" }),
    ...chain("ocr", "save"),
    // OCR is a last resort or a second opinion, so a host with no tesseract still gets the rest.
    { source_node_id: "ocr", target_node_id: "save", on_error: true },
  ],
  output: "%context.save%",
};
