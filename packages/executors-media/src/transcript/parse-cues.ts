import { decodeHTML } from "entities/decode";
import { CLOCK, toSeconds } from "./clock";
import type { Segment } from "./transcript";

export const CUE_TIMES = new RegExp(String.raw`^(${CLOCK})\s*(?:-{1,3}|[–—])>\s*(${CLOCK})(?:\s|$)`);
const BROKEN_CUE_TIMES = /^-?\d\w?:\S{1,20}\s*-->|-->\s*-?\d+:\d|^\d+:\d+:\d+[,.]\d+\W{1,6}\d+:\d+:\d+[,.]\d+$/;
// Only the tags that players know: in SRT, "a <b and c> d" or "List<T>" is text.
const SRT_MARKUP = /<\/?[bius]>|<\/?font(?:\s[^<>]*)?>|\{\\[^{}]*\}/gi;
const VTT_MARKUP = /<rt>[^<]*|<\/?[a-z\d][^<>]*>/gi;
const TIMED_WORD = /<\d\d:\d\d:\d\d\.\d{3}><c>/;

/** Cues are found by their times, because real files lack or double the blank lines and numbers between them. */
export function parseCues(
  lines: readonly string[],
  format: "srt" | "vtt",
  badLine: (index: number) => Error,
): Segment[] {
  const cues: { start: number; end: number; lines: string[] }[] = [];
  let numbered = false;
  for (const [index, line] of lines.entries()) {
    const [, from, to] = line.match(CUE_TIMES) ?? [];
    const open = cues.at(-1)?.lines;
    if (from === undefined || to === undefined) {
      if (BROKEN_CUE_TIMES.test(line)) throw badLine(index);
      open?.push(line);
      continue;
    }
    if (toSeconds(to) < toSeconds(from)) throw badLine(index);
    // The lines just above may be this cue's number or name, not the last cue's text.
    const above = lines[index - 1] ?? "";
    if (!open) numbered = /^\d+$/.test(above || (lines[index - 2] ?? ""));
    else if (above !== "" && format === "vtt" && open.at(-2) === "") open.pop();
    else if (/^\d+$/.test(above) && (numbered || open.at(-2) === "")) open.pop();
    else if (above === "" && numbered && open.at(-2) === String(cues.length + 1) && open.at(-3) === "") open.splice(-2);
    cues.push({ start: toSeconds(from), end: toSeconds(to), lines: [] });
  }
  if (format === "vtt" && lines.some((line) => TIMED_WORD.test(line))) dropRolledLines(cues);
  return cues.map(({ start, end, lines: body }) => {
    const text = body.join("\n");
    if (format === "srt") return { start, end, text: text.replace(SRT_MARKUP, "").replace(/<br ?\/?>/gi, "\n") };
    const [shown = ""] = text.split(/^\n(?:NOTE|STYLE|REGION)(?:\s|$)/m);
    return { start, end, text: decodeHTML(shown.replace(VTT_MARKUP, "")) };
  });
}

/** YouTube's automatic captions roll upwards: each cue starts with the last line of the one before. */
function dropRolledLines(cues: readonly { lines: string[] }[]): void {
  let shown: string | undefined;
  for (const { lines } of cues) {
    const last = lines.findLast((line) => line !== "");
    if (lines[0] === shown) lines.shift();
    shown = last?.replace(VTT_MARKUP, "");
  }
}
