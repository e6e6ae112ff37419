import { readFile, stat } from "node:fs/promises";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { brief } from "../one-line";
import { parseAss } from "./parse-ass";
import type { Segment } from "./transcript";

const MAX_BYTES = 64 * 1024 * 1024;

export const encodingField = z
  .string()
  .default("utf-8")
  .describe('The encoding of a subtitle file that has no byte-order mark, such as "gbk", "big5" or "windows-1252".');

interface SubtitleFile {
  segments: Segment[];
  /** Only an ASS or SSA file has one. */
  script?: string;
}

export function isSubtitleName(path: string): boolean {
  return /\.(srt|vtt|ass|ssa)$/i.test(path);
}

/** Reads SRT, WebVTT, ASS or SSA, known by what the file holds. A cue that cannot be read fails the whole file. */
export async function readSubtitles(path: string, encoding = "utf-8", name = quote(path)): Promise<SubtitleFile> {
  const { size } = await stat(path);
  if (size === 0) throw invalid(`${name} is empty.`);
  if (size > MAX_BYTES) throw invalid(`${name} is larger than the 64 MiB allowed for subtitles.`);
  // The decoders and the table of entities take longer to load than all the rest of the pack.
  const { CUE_TIMES, parseCues } = await import("./parse-cues");
  const source = await decode(await readFile(path), encoding, name);
  const lines = source.split(/\r{0,2}\n|\r/).map((line) => line.trim());
  const badLine = (index: number, problem = "has times that cannot be read or that run backwards") =>
    invalid(`Line ${index + 1} of ${name} ${problem}: ${brief(lines[index] ?? "")}`);

  const first = lines.find((line) => line !== "");
  const isAss =
    lines.some((line) => /^\[(script info|events)\]$/i.test(line)) && !lines.some((line) => CUE_TIMES.test(line));
  if (isAss) return parseAss(lines, badLine);
  const headed = first?.startsWith("WEBVTT") === true;
  const format = headed || /\.vtt$/i.test(path) ? "vtt" : "srt";
  const segments = parseCues(lines, format, badLine);
  if (segments.length === 0 && first !== undefined && !headed) {
    throw invalid(`${name} is not an SRT, WebVTT or ASS file: it has no line like "00:00:01,000 --> 00:00:02,000".`);
  }
  return { segments };
}

function invalid(message: string): Error {
  return permanentFailure("subtitles_invalid", message);
}

async function decode(bytes: Uint8Array, encoding: string, name: string): Promise<string> {
  const { getBOMEncoding, TextDecoder } = await import("@exodus/bytes/encoding.js");
  const label = getBOMEncoding(bytes) ?? encoding;
  try {
    return new TextDecoder(label, { fatal: true }).decode(bytes);
  } catch (error) {
    const problem = error instanceof RangeError ? `${quote(label)} is not an encoding` : `${name} is not ${label} text`;
    const fix = 'Save the file as UTF-8, or set "encoding" to its own, such as "gbk", "big5" or "windows-1252".';
    throw permanentFailure("subtitles_encoding", `${problem}. ${fix}`);
  }
}
