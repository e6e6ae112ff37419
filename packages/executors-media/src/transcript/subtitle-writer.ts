import { assClock, clock } from "./clock";
import type { Segment } from "./transcript";
import { isUnspaced } from "./words";

/** The text of a SubRip file. */
export function formatSrt(segments: readonly Segment[]): string {
  // SRT has no escapes, so an arrow in the text is shortened lest its line be read as a cue's times.
  const cue = (segment: Segment, index: number) =>
    `${index + 1}\n${times(segment, ",")}\n${cueText(segment).replace(/-{2,}>/g, "->")}\n\n`;
  // A file of no bytes is what a failed export leaves, and ours must not look like one.
  return segments.map(cue).join("") || "\n";
}

/** The text of a WebVTT file. */
export function formatVtt(segments: readonly Segment[]): string {
  const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return `WEBVTT\n\n${segments.map((segment) => `${times(segment, ".")}\n${escaped(cueText(segment))}\n\n`).join("")}`;
}

/** An ASS script that draws the text as it is, white with a black outline, sized for a picture of this shape. */
export function formatAss(segments: readonly Segment[], picture: { width: number; height: number }, scale = 1): string {
  const unit = Math.min(picture.width, picture.height) / 360;
  const [size, outline, margin] = [22 * scale * unit, 1.5 * scale * unit, Math.round(16 * unit)];
  // A word joiner after a backslash keeps it from starting a command.
  const escaped = (text: string) => text.replaceAll("\\", "\\\u2060").replace(/[{}]/g, "\\$&").replaceAll("\n", "\\N");
  // libass breaks lines only at spaces, so a long Chinese line would run off both sides.
  const perLine = Math.max(1, Math.floor((picture.width - 2 * margin) / size));
  const wrapped = (text: string) => text.replace(/[^\n]+/g, (line) => breakEvenly(line, perLine));
  return [
    "[Script Info]",
    "ScriptType: v4.00+",
    `PlayResX: ${picture.width}`,
    `PlayResY: ${picture.height}`,
    "ScaledBorderAndShadow: yes",
    "[V4+ Styles]",
    "Format: Name, Fontname, Fontsize, PrimaryColour, OutlineColour, BorderStyle, Outline, Shadow, Alignment, MarginL, MarginR, MarginV",
    `Style: Default,sans-serif,${size},&H00FFFFFF,&H00000000,1,${outline},0,2,${margin},${margin},${margin}`,
    "[Events]",
    "Format: Layer, Start, End, Style, Text",
    ...segments.map(
      (cue) => `Dialogue: 0,${assClock(cue.start)},${assClock(cue.end)},Default,${escaped(wrapped(cueText(cue)))}`,
    ),
    "",
  ].join("\n");
}

function breakEvenly(line: string, limit: number): string {
  const characters = [...line];
  const unspaced = characters.filter(isUnspaced).length;
  if (unspaced === 0) return line;
  // Other letters are about half as wide.
  const width = (unspaced + characters.length) / 2;
  const goal = width / Math.ceil(width / limit);
  let used = 0;
  const parts = characters.map((character) => {
    const breaks = used >= goal && isUnspaced(character) && !/\p{P}/u.test(character);
    used = (breaks ? 0 : used) + (isUnspaced(character) ? 1 : 0.5);
    return breaks ? `\n${character}` : character;
  });
  return parts.join("");
}

/** A blank line would end the cue. */
function cueText({ text }: Segment): string {
  return text
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== "")
    .join("\n");
}

function times({ start, end }: Segment, decimalMark: string): string {
  return `${clock(start, decimalMark)} --> ${clock(end, decimalMark)}`;
}
