import { defineExecutor } from "@fredica/core";
import { type Transcript, transcriptSchema } from "@fredica/executors-media";
import type { FileRoots } from "@fredica/file-roots";
import { z } from "zod";
import { chooseText, findingsSchema } from "./choose-text";
import { FolderWriter } from "./folder-writer";
import { TEXT_SOURCES } from "./inputs";

const NOTHING: Transcript = { text: "", segments: [], word_count: 0, lang_code: "und" };

export const savedSchema = transcriptSchema.extend({
  source: z.enum(TEXT_SOURCES).nullable().describe("Where the text came from, or null if there is none."),
  files: z
    .object({ transcript: z.string().nullable(), srt: z.string().nullable(), vtt: z.string().nullable() })
    .describe("Null if there is no text."),
  notes: z.array(z.string()).describe("What a reader should know of how the text was found."),
});

export function saveTranscript(roots: FileRoots) {
  return defineExecutor({
    type: "SAVE_TRANSCRIPT",
    hidden: true,
    description: "Takes the best text that was found, and writes it as plain text, SRT and WebVTT.",
    effects: "repeatable",
    input: findingsSchema.extend({ folder: z.string().describe("Where to write.") }),
    output: savedSchema,
    async run({ folder, ...findings }, task) {
      const { chosen, notes } = chooseText(findings);
      if (!chosen) return { ...NOTHING, source: null, files: { transcript: null, srt: null, vtt: null }, notes };
      const write = new FolderWriter(roots, folder, task.signal);
      const files = {
        transcript: await write.text("transcript.txt", `${chosen.text}\n`),
        ...(await write.subtitles("video", chosen.segments)),
      };
      return { ...chosen, files, notes };
    },
  });
}
