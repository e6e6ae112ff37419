import type { Segment } from "@fredica/executors-media";
import { FRAMES_PER_SEC } from "../sound";
import type { Word } from "./words";

/** Two lines of 42 letters, or 28 Chinese characters. */
const MAX_WIDTH = 84;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const [MIN_SEC, MAX_SEC] = [1, 7];
/** No cue stays through a pause this long. */
const LONG_PAUSE_SEC = 1;
/** Readers lag behind the voice. */
const LINGER_SEC = 0.2;
const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|St|\p{Lu}))[.?!。？！…]["'”’」』]*$/u;
const CLAUSE_END = /[,;:，；：、]["”]?$/;
const PHRASE_START = /^ (and|but|or|as|that|which|who|when|where|while|because|if|with|from|for|in|to)$/;

/** Groups words, whose spans are in the recording's frames, into subtitles. */
export function toCues(words: readonly Word[]): Segment[] {
  const phrases: Word[][] = [];
  for (const word of words) {
    const phrase = phrases.at(-1);
    const before = phrase?.at(-1);
    const isComplete = phrase && before && SENTENCE_END.test(before.text) && secondsOf([...phrase, word]) > MIN_SEC;
    if (!phrase || !before || isComplete || pause(before, word) >= LONG_PAUSE_SEC) phrases.push([word]);
    else phrase.push(word);
  }
  const cues = phrases.flatMap(split);
  return cues.map((cue, index) => {
    const start = startOf(cue);
    const wanted = Math.max(start + MIN_SEC, start + secondsOf(cue) + LINGER_SEC);
    return { start, end: Math.min(wanted, startOf(cues[index + 1] ?? [])), text: wrapped(textOf(cue)) };
  });
}

/** Halves a phrase until it fits, where a comma, a pause or a new phrase is nearest to its middle. */
function split(words: Word[]): Word[][] {
  if (words.length < 2 || (secondsOf(words) <= MAX_SEC && widthOf(words) <= MAX_WIDTH)) return [words];
  const scores = words.slice(1).map((word, index) => {
    const before = words[index] as Word;
    const balance = Math.min(index + 1, words.length - index - 1) / words.length;
    const grammar = CLAUSE_END.test(before.text) ? 2 : PHRASE_START.test(word.text) ? 1 : 0;
    return Math.sqrt(balance) * (1 + 4 * pause(before, word) + grammar);
  });
  const at = scores.indexOf(Math.max(...scores)) + 1;
  return [...split(words.slice(0, at)), ...split(words.slice(at))];
}

/** Breaks a long line at the space nearest to its middle. */
function wrapped(text: string): string {
  const offCentre = (at: number) => Math.abs(at - text.length / 2);
  const [at] = [...text.matchAll(/ /g)].map(({ index }) => index).sort((a, b) => offCentre(a) - offCentre(b));
  return at === undefined || text.length <= MAX_WIDTH / 2 ? text : `${text.slice(0, at)}\n${text.slice(at + 1)}`;
}

const startOf = (words: readonly Word[]): number => (words[0]?.from ?? Infinity) / FRAMES_PER_SEC;
const secondsOf = (words: readonly Word[]): number => (words.at(-1) as Word).to / FRAMES_PER_SEC - startOf(words);
const pause = (before: Word, after: Word): number => Math.max(0, after.from - before.to) / FRAMES_PER_SEC;
const widthOf = (words: readonly Word[]): number => textOf(words).replace(WIDE, "...").length;

function textOf(words: readonly Word[]): string {
  return words
    .map((word) => word.text)
    .join("")
    .trim();
}
