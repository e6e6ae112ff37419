import { decodeHTML, decodeHTMLStrict } from "entities/decode";
import { CLOCK, toSeconds } from "./clock";
import type { Cue } from "./repeats";

const TIMES = new RegExp(String.raw`^(\d+ )?(-?)(${CLOCK}) ?(?:[-–—−=]{1,4} ?>|-*[→⟶]) ?(-?)(${CLOCK})(?: |$)`);
const BROKEN_TIMES = /^-?\d\w?(?::|\.\d\d\.)\S{1,20} ?-->|--> ?-?\d+:\d|^\d\w?:\w\w:\w\w[,.]\w{3}(?:\W*$|.{1,6}\d:\w)/;
/** Text may look like this, as opening hours do, so it counts only where a cue could begin. */
const TWO_CLOCKS = /^\W?\d+[:.]\d+\S{0,12} .{0,6}\d+[:.]\d+\S{0,12}$/;
const LONGEST_TIMES = 200;
// Only the tags that players know, or that are closed: in SRT, "a <b and c> d" or "List<T>" is text.
const SRT_MARKUP =
  /<\/?(?:[bius]|em|strong|ruby|c(?:\.[\w.-]+)?|[\d:.]{9,12})>|<\/?(?:font|span|lang|v)(?:\s[^<>]*)?>|<rt>[^<]*(?:<\/rt>)?|\{(?:\\|[cfosy]:)[^{}]*\}/gi;
const VTT_MARKUP = /<rt\b[^<>]*>[^<]*|<(?:[a-z\d./][^<>]*)?>|\{\\an?\d+\}/gi;

/** What to do about a line, by its index. */
export interface Complaints {
  refuse(index: number, problem?: string): Error;
  note(index: number, problem: string): void;
}

interface Times {
  start: number;
  end: number;
  /** The cue's number is on this line. */
  isNumbered: boolean;
  rest: string;
}

interface Block extends Times {
  index: number;
  lines: string[];
}

/** A line as it would be without a Chinese keyboard's wide marks, invisible characters and a translator's spaces. */
function plain(line: string): string {
  return line
    .slice(0, LONGEST_TIMES)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .replace(/(?<=\d) ?([:,.]) ?(?=\d)/g, "$1")
    .trim();
}

export function readTimes(line: string): Times | undefined {
  if (!/[>＞→⟶]/.test(line)) return undefined;
  const tidied = plain(line);
  const [whole, number, fromSign, from = "", toSign, to = ""] = tidied.match(TIMES) ?? [];
  if (whole === undefined) return undefined;
  // Shifting a file earlier leaves times before the start.
  const [start, end] = [fromSign ? 0 : toSeconds(from), toSign ? 0 : toSeconds(to)];
  const words = tidied.slice(whole.length).split(" ").filter(Boolean).length;
  return {
    start,
    end,
    isNumbered: Boolean(number),
    rest: words ? line.trim().split(/\s+/).slice(-words).join(" ") : "",
  };
}

const isNumber = (line = ""): boolean => /^\d+$/.test(plain(line));

/** As a browser reads it: an empty line ends a cue, and what is in no cue is not shown. Only the times may be looser. */
export function parseVtt(lines: readonly string[], complaints: Complaints): Cue[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  let isQuiet = lines
    .find((line) => line.trim())
    ?.trim()
    .startsWith("WEBVTT");
  for (const [index, line] of lines.entries()) {
    const times = readTimes(line);
    const isName = (): boolean => !lines[index - 1]?.trim() && readTimes(lines[index + 1] ?? "") !== undefined;
    if (times) {
      if (open && open.lines.length > 1 && lines[index - 1]?.trim() === String(blocks.length + 1)) open.lines.pop();
      open = { ...times, index, lines: [] };
      blocks.push(open);
    } else if (line === "") {
      // A file whose every line was doubled has one between the times and their text.
      if (open?.lines.length || open?.index !== index - 1 || lines[index - 2] !== "" || lines[index + 2] !== "")
        open = undefined;
      isQuiet = false;
    } else if (line.includes("-->") || BROKEN_TIMES.test(plain(line))) {
      if (!isName()) complaints.note(index, "has times that cannot be read, so its text was left out");
      [open, isQuiet] = [undefined, true];
    } else if (open) {
      // A line of spaces ends no cue, but people take it for an empty one.
      if (!open.lines.some((text) => text.trim()) || !isName()) open.lines.push(line);
    } else if (!isQuiet && line.trim() && !isNumber(line) && !lines[index + 1]?.includes("-->") && !isName()) {
      if (!/^\s*(?:WEBVTT|NOTE|STYLE|REGION)/.test(line)) complaints.note(index, "is in no cue, so it was left out");
      isQuiet = true;
    }
  }
  return blocks.map((block) => toCue(block, (markup) => decodeHTML(markup.replace(VTT_MARKUP, "")), complaints));
}

/**
 * Cues are found by their times, because real files lack or double the blank lines and numbers between them. Players
 * disagree on a cue with no readable times, and some show it with the one before, so it fails the file.
 */
export function parseSrt(source: readonly string[], complaints: Complaints): Cue[] {
  const lines = source.flatMap((line, index) => {
    const text = line.trim();
    return text ? { text, index, times: readTimes(text), isAfterBlank: !source[index - 1]?.trim() } : [];
  });
  const blocks: Block[] = [];
  let number: number | undefined;
  for (const [position, { text, index, times, isAfterBlank }] of lines.entries()) {
    const open = blocks.at(-1);
    const [before, next] = [lines[position - 1], lines[position + 1]];
    if (times) {
      const isSettings = /^(?:[\w-]+:\S+ ?)*$/.test(times.rest);
      blocks.push({ ...times, index, lines: isSettings ? [] : [times.rest] });
      continue;
    }
    const beginsCue = isAfterBlank ? open?.lines.length !== 0 : before?.isAfterBlank && isNumber(before.text);
    if (BROKEN_TIMES.test(plain(text)) || (beginsCue && TWO_CLOCKS.test(plain(text)))) throw complaints.refuse(index);
    if (isNumber(text)) {
      const isApart = isAfterBlank && next?.index === index + 1;
      if (next?.times && !next.times.isNumbered && (!open || number !== undefined || isApart)) {
        number = Number(plain(text));
        continue;
      }
      if (isAfterBlank && open?.lines.length && Number(plain(text)) - 1 === number && !isNumber(next?.text)) {
        if (!next) continue;
        throw complaints.refuse(next.index, `should have the times of cue ${text}`);
      }
    }
    // A cue's name, from WebVTT.
    const isName =
      isAfterBlank &&
      open?.lines.length &&
      next?.times &&
      next.index === index + 1 &&
      number === undefined &&
      /^[\w/-]+$/.test(text);
    if (!isName) open?.lines.push(text);
  }
  return blocks.map((block) => toCue(block, srtText, complaints));
}

/** Converters leave HTML's entities, and ASS's breaks and hard spaces. */
function srtText(markup: string): string {
  const rest = markup.replace(SRT_MARKUP, "");
  const closed = new Set(Array.from(rest.matchAll(/<\/(\w+)>/g), ([, name]) => name));
  const untagged = rest.replace(/<\/?(\w+)(?:\s[^<>]*)?>/g, (tag, name) => (closed.has(name) ? "" : tag));
  const text = decodeHTMLStrict(untagged.replace(/<br ?\/?>/gi, "\n"));
  return /\b[a-z]:\\/i.test(text) ? text : text.replaceAll("\\N", "\n").replaceAll("\\h", " ");
}

function toCue({ start, end, index, lines }: Block, toText: (markup: string) => string, complaints: Complaints): Cue {
  if (end < start) complaints.note(index, "ends before it starts, so players do not show its text");
  const markup = lines.join("\n");
  return { start, end, markup, text: toText(markup) };
}
