import { defineExecutor } from "@fredica/core";
import type { FileRoots } from "@fredica/file-roots";
import { z } from "zod";
import { type Analysis, analysisSchema } from "./analysis-contract";
import { FolderWriter } from "./folder-writer";
import { formatReport } from "./report";
import { savedSchema } from "./save-transcript";

const path = z.string().nullable();

export function writeReport(roots: FileRoots) {
  return defineExecutor({
    type: "WRITE_VIDEO_REPORT",
    hidden: true,
    description: "Writes a video's Markdown summary, and the subtitles that its analysis gave.",
    effects: "repeatable",
    input: z.strictObject({
      folder: z.string().describe("Where to write."),
      title: z.string().describe("The video's title."),
      duration_sec: z.number().describe("Its length in seconds."),
      video_path: z.string().nullish().describe("Its MP4, in the same folder."),
      transcript: savedSchema.describe("From SAVE_TRANSCRIPT."),
      analysis: analysisSchema.describe("What the slot gave."),
      analysis_note: z.string().nullish().describe("From PLAN_VIDEO."),
    }),
    output: z.object({
      lang_code: z.string().describe("The text's language."),
      summary: z.string().nullable().describe("The analysis's summary."),
      files: savedSchema.shape.files
        .extend({ video: path, rewritten_srt: path, rewritten_vtt: path, summary: z.string() })
        .describe("Every file of the run. One that was not made is null."),
      notes: z.array(z.string()).describe("What was left out or is in doubt, and why."),
    }),
    async run({ folder, transcript, analysis, analysis_note, video_path, ...video }, task) {
      const write = new FolderWriter(roots, folder, task.signal);
      const { subtitles } = analysis ?? {};
      const isRewritten = subtitles && subtitles.segments.length > (subtitles.unchanged ?? 0);
      const rewritten = isRewritten
        ? await write.subtitles(`video.${subtitles.lang_code}`, subtitles.segments)
        : undefined;
      const files = {
        video: video_path ?? null,
        ...transcript.files,
        rewritten_srt: rewritten?.srt ?? null,
        rewritten_vtt: rewritten?.vtt ?? null,
      };
      const notes = [...transcript.notes, ...(analysis ? notesOn(analysis) : [])];
      if (analysis_note && transcript.source && !analysis) notes.push(analysis_note);
      notes.push(...sentAgainNote(await task.cutShort()));
      const lang_code = analysis?.lang_code ?? transcript.lang_code;
      const report = formatReport({ ...video, lang_code, transcript, analysis: analysis ?? {}, files, notes });
      return {
        lang_code,
        summary: analysis?.summary || null,
        files: { ...files, summary: await write.text("summary.md", report) },
        notes,
      };
    },
  });
}

function sentAgainNote(nodes: readonly string[]): string[] {
  if (nodes.length === 0) return [];
  return [
    `A crash, a stop or a cancel cut these short. They were sent again, and may be billed twice: ${nodes.join(", ")}.`,
  ];
}

function notesOn({ summary, subtitles, notes }: Analysis): string[] {
  const found = [...(notes ?? [])];
  if (summary == null || (!summary.trim() && found.length === 0)) found.push('The analysis gave no "summary".');
  if (subtitles?.unchanged) {
    const { unchanged, segments } = subtitles;
    found.push(
      `The model gave no usable text for ${unchanged} of ${segments.length} subtitle lines, which keep the transcript's words.`,
    );
  }
  return found;
}
