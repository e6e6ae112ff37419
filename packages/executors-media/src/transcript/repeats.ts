import { type Segment, tidySegments } from "./transcript";
import { countWords } from "./words";

export interface Cue extends Segment {
  /** The text as the file has it, with its tags. */
  markup: string;
}

/** A few frames. */
const TOUCHING_SEC = 0.1;
/** YouTube puts a cue of 10 ms between two others. */
const FLASH_SEC = 0.02;
/** Of automatic captions. */
const TIMED_WORD = /<\d\d:\d\d:\d\d\.\d{3}><c>/;
const FASTEST_WORD_SEC = 0.1;
/** Broadcast captions roll through up to four lines. */
const MOST_ROLLED_LINES = 4;

/**
 * Gives once the text that a file repeats only to keep it on the screen: in layers, for karaoke, or in captions that
 * roll upwards or grow word by word. A line that is said twice stays twice.
 */
export function withoutRepeats(cues: readonly Cue[]): Segment[] {
  return unroll(
    joinRedrawn(tidySegments(cues)),
    cues.some(({ markup }) => TIMED_WORD.test(markup)),
  );
}

function joinRedrawn(cues: readonly Cue[]): Segment[] {
  const segments: Segment[] = [];
  const latest = new Map<string, { cue: Cue; segment: Segment }>();
  for (const cue of cues) {
    const { start, end, text } = cue;
    const shown = latest.get(text);
    if (shown && isRedrawn(shown.cue, cue, start - shown.segment.end)) {
      if (end - start > FLASH_SEC) shown.segment.end = Math.max(shown.segment.end, end);
      shown.cue = cue;
    } else {
      const segment = { start, end, text };
      segments.push(segment);
      latest.set(text, { cue, segment });
    }
  }
  return segments;
}

function isRedrawn(before: Cue, cue: Cue, gap: number): boolean {
  if (Math.abs(gap) > TOUCHING_SEC) return gap < 0;
  const isTooBriefToSay = ({ start, end, text }: Cue) => end - start < FASTEST_WORD_SEC * (countWords(text) + 1);
  const pair = [before, cue];
  return pair.some(isTooBriefToSay) || (before.markup !== cue.markup && pair.some(isPartlyStyled));
}

function isPartlyStyled({ markup }: Cue): boolean {
  return markup.split("\n").some((line) => line.split(/<[^<>]*>|\{[^{}]*\}/).filter((part) => part.trim()).length > 1);
}

function unroll(cues: readonly Segment[], hasTimedWords: boolean): Segment[] {
  const carried = cues.map((cue, index) => carriedOver(cues[index - 1], cue));
  // One cue may begin with the words of the one before by chance, but hardly two in a row, or every fourth.
  const isUsual = hasTimedWords || carried.filter(Boolean).length > Math.max(2, cues.length / 4);
  const isRepeat = (index: number) => Boolean(carried[index] && (isUsual || carried[index - 1] || carried[index + 1]));
  const segments: Segment[] = [];
  for (const [index, cue] of cues.entries()) {
    const open = segments.at(-1);
    const added = isRepeat(index) ? cue.text.slice(carried[index]) : `\n${cue.text}`;
    if (!open || added.startsWith("\n")) segments.push({ ...cue, text: added.trim() });
    else if (added !== "") Object.assign(open, { text: open.text + added, end: Math.max(open.end, cue.end) });
  }
  return segments;
}

/** The length of the start of a cue that was the end of the one before. */
function carriedOver(before: Segment | undefined, { start, text }: Segment): number {
  if (!before || before.text === text) return 0;
  const lines = before.text.split("\n").slice(-MOST_ROLLED_LINES);
  const touches = start - before.end <= TOUCHING_SEC;
  const tails = lines.map((_, first) => lines.slice(first).join("\n"));
  return tails.find((tail) => (touches ? text.startsWith(tail) : `${text}\n`.startsWith(`${tail}\n`)))?.length ?? 0;
}
