import { readFile, stat } from "node:fs/promises";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { brief } from "../one-line";
import { parseAss } from "./parse-ass";
import { withoutRepeats } from "./repeats";
import type { Segment } from "./transcript";

const MAX_BYTES = 64 * 1024 * 1024;
const MAX_NOTES = 3;
const WIDE = "may be UTF-32, which cannot be read, or UTF-16 with no byte-order mark";

export const encodingField = z
  .string()
  .default("utf-8")
  .describe('The encoding of a subtitle file that has no byte-order mark, such as "gbk", "big5" or "windows-1252".');

export interface SubtitleFile {
  segments: Segment[];
  /** The lines that a player would not show. */
  notes: string[];
  /** Only an ASS or SSA file has one. */
  script?: string;
}

export function isSubtitleName(path: string): boolean {
  return /\.(srt|vtt|ass|ssa)$/i.test(path);
}

/** Reads SRT, WebVTT, ASS or SSA, known by what the file holds. */
export async function readSubtitles(path: string, encoding = "utf-8", name = quote(path)): Promise<SubtitleFile> {
  const { size } = await stat(path);
  if (size === 0) throw invalid(`${name} is empty.`);
  if (size > MAX_BYTES) throw invalid(`${name} is larger than the 64 MiB allowed for subtitles.`);
  // The decoders and the table of entities take longer to load than all the rest of the pack.
  const { parseSrt, parseVtt, readTimes } = await import("./parse-cues");
  const { getBOMEncoding, TextDecoder } = await import("@exodus/bytes/encoding.js");
  const bytes = await readFile(path);
  const label = getBOMEncoding(bytes) ?? encoding;
  const notText = () => wrongEncoding(`${name} is not ${label} text${bytes.includes(0) ? `, and ${WIDE}` : ""}`);
  let text: string;
  try {
    text = new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch (error) {
    throw error instanceof RangeError ? wrongEncoding(`${quote(label)} is not an encoding`) : notText();
  }
  const lines = text.split(/\r{0,2}\n|\r/);
  const about = (index: number, problem: string) =>
    `Line ${index + 1} of ${name} ${problem}: ${brief(lines[index] ?? "")}`;
  const refuse = (index: number, problem = "has times that cannot be read") => invalid(about(index, problem));

  if (lines.some((line) => /^\[(script info|events)\]$/i.test(line.trim())) && !lines.some(readTimes)) {
    const { cues, script } = parseAss(
      lines.map((line) => line.trim()),
      refuse,
    );
    return { segments: withoutRepeats(cues), notes: [], script };
  }
  const notes: string[] = [];
  let unlisted = 0;
  const note = (index: number, problem: string) =>
    notes.length < MAX_NOTES ? notes.push(about(index, problem)) : unlisted++;
  const first = lines.find((line) => line.trim() !== "")?.trim();
  const headed = first?.startsWith("WEBVTT") === true;
  const cues = (headed || /\.vtt$/i.test(path) ? parseVtt : parseSrt)(lines, { refuse, note });
  if (cues.length === 0 && first !== undefined && !headed) {
    if (text.includes("\0")) throw notText();
    throw invalid(`${name} is not an SRT, WebVTT or ASS file: it has no line like "00:00:01,000 --> 00:00:02,000".`);
  }
  if (unlisted > 0) notes.push(`More lines of ${name} have such faults: ${unlisted}.`);
  return { segments: withoutRepeats(cues), notes };
}

function invalid(message: string): Error {
  return permanentFailure("subtitles_invalid", message);
}

function wrongEncoding(problem: string): Error {
  const fix =
    'Save the file as UTF-8, or name its own encoding, such as "gbk", "big5" or "windows-1252": ' +
    'set "subtitle_encoding" in the video pipeline, or "encoding" in a task.';
  return permanentFailure("subtitles_encoding", `${problem}. ${fix}`);
}
