import { writeFile } from "node:fs/promises";
import { permanentFailure } from "@fredica/core/internal";
import { type FileRoots, quote } from "@fredica/file-roots";
import { z } from "zod";
import { overwriteField } from "../payload";
import { formatSrt, formatVtt } from "./subtitle-writer";
import { type Transcript, transcriptSchema } from "./transcript";

export const transcriptFileFields = {
  output_path: z.string().optional().describe("An SRT file to write."),
  vtt_path: z.string().optional().describe("A WebVTT file to write."),
  overwrite: overwriteField,
};

export const savedTranscriptSchema = transcriptSchema.extend({
  srt_path: z.string().nullable().describe("The SRT file, or null if none was asked for."),
  vtt_path: z.string().nullable().describe("The WebVTT file, or null if none was asked for."),
});
export type SavedTranscript = z.infer<typeof savedTranscriptSchema>;

/** Checks the paths that the payload names, then has `make` do the slow work, then writes the files. */
export async function saveTranscript(
  roots: FileRoots,
  payload: { output_path?: string; vtt_path?: string; overwrite: boolean },
  context: { inputs: readonly string[]; signal: AbortSignal },
  make: () => Promise<Transcript>,
): Promise<SavedTranscript> {
  const options = { ...context, overwrite: payload.overwrite };
  const check = (path?: string) => (path === undefined ? null : roots.writable(path, options));
  const [srt, vtt] = [await check(payload.output_path), await check(payload.vtt_path)];
  if (srt !== null && (srt === vtt || /\.(vtt|ass|ssa)$/i.test(srt))) {
    const fix = 'Name it *.srt, and give a WebVTT file as "vtt_path".';
    throw permanentFailure("path_invalid", `"output_path" gets SRT, so it cannot be ${quote(srt)}. ${fix}`);
  }
  if (vtt !== null && /\.(srt|ass|ssa)$/i.test(vtt)) {
    throw permanentFailure("path_invalid", `"vtt_path" gets WebVTT, so it cannot be ${quote(vtt)}. Name it *.vtt.`);
  }
  const transcript = await make();
  const save = (path: string | null, format: typeof formatSrt) =>
    path === null ? null : roots.write(path, options, (draft) => writeFile(draft, format(transcript.segments)));
  return { ...transcript, srt_path: await save(srt, formatSrt), vtt_path: await save(vtt, formatVtt) };
}
