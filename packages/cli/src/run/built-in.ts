import { realpath } from "node:fs/promises";
import type { Definition, Run } from "@fredica/core";
import type { Access } from "../host/access";
import type { Milestone } from "../terminal/node-lines";
import { printableLine } from "../terminal/printable";
import { colors } from "../terminal/streams";

const PIPELINE = "sys_video_pipeline";

/** The parts of the video pipeline's context that the command reads. */
interface PipelineContext {
  probe?: { has_audio: boolean };
  plan?: { folder: string; speech_note: string | null; analysis_note: string | null };
  transcriber?: { available: boolean; languages: string[] | null };
  finalize?: { notes: string[] };
}

export const isPipeline = ({ id, parent_def_id, source_type }: Definition): boolean =>
  source_type !== "user" && (parent_def_id ?? id) === PIPELINE;

/** The user did not draw a built-in workflow, so its conditions, look-ups and skipped branches are only noise. */
export function isWorthShowing({ id, kind }: Milestone, definition: Definition): boolean {
  if (definition.source_type === "user") return true;
  const node = definition.nodes.find((each) => each.id === id);
  const isMinor = node?.type === "CONDITION" || (node?.type === "TASK" && node.task_type.endsWith("_INFO"));
  return kind !== "skipped" && !(kind === "done" && isMinor);
}

/** To name the pipeline's video is to name the subtitle files beside it. */
export async function subtitlesNamedBy(workflow: Definition, { source }: { source?: unknown }): Promise<Access> {
  if (!isPipeline(workflow) || typeof source !== "string") return { paths: [], hosts: [] };
  const { subtitlesBeside } = await import("@fredica/executors-media");
  const found = await realpath(source).then(subtitlesBeside, () => []);
  return { paths: found.map(({ path }) => path), hosts: [] };
}

/** The pipeline has then only looked up its model and its transcriber. */
export const lacksItsVideo = (run: Run): boolean => run.workflow_def_id === PIPELINE && !run.context.probe;

/** What the user can do next, after a run of the video pipeline. */
export function pipelineAdvice(run: Run): string[] {
  const { probe, plan, transcriber, finalize }: PipelineContext = run.context;
  if (!plan || run.dry_run) return [];
  if (run.status !== "completed") {
    // A resume cannot change an input.
    const needsEncoding = run.error?.code === "subtitles_encoding";
    return [
      ...(needsEncoding ? ["To name the encoding, run it again with, say, -i subtitle_encoding=gbk"] : []),
      `What is finished is in ${printableLine(plan.folder)}`,
    ];
  }
  const isNoted = (note: string | null): boolean => note !== null && Boolean(finalize?.notes.includes(note));
  const lacksService = !transcriber?.available || transcriber.languages !== null;
  const advice = [
    isNoted(plan.speech_note) &&
      probe?.has_audio &&
      lacksService &&
      "For speech in any language, use Whisper: unset FREDICA_TRANSCRIBER.",
    isNoted(plan.analysis_note) &&
      "For a summary, set FREDICA_MODEL, FREDICA_MODEL_URL and FREDICA_MODEL_KEY, or see `fredica models save --help`.",
  ];
  return advice.flatMap((line) => (line ? colors.dim(line) : []));
}
