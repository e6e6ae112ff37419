import type { Transcription } from "@fredica/executors-media";
import type { Whisper } from "../model/whisper";
import { FRAMES_PER_SEC } from "../sound";
import { tidyChinese } from "./chinese";
import { toCues } from "./cues";
import { hearWindow } from "./hear-window";
import { Recording } from "./recording";
import type { Word } from "./words";

/** Whisper now and then passes over whole sentences, or loops. Sound this long with no word on it is heard again. */
const MIN_UNREAD_FRAMES = 1.2 * FRAMES_PER_SEC;
const MAX_PASSES = 4;
const LAST_FRAMES = 6 * FRAMES_PER_SEC;

export interface Wishes {
  /** One of the model's own codes. */
  language?: string;
  prompt?: string;
  isTraditional: boolean;
}

export async function transcribe(
  whisper: Whisper,
  samples: Int16Array,
  { isTraditional, ...wishes }: Wishes,
  { signal, onProgress }: { signal: AbortSignal; onProgress(fraction: number): void },
): Promise<Transcription> {
  const recording = new Recording(samples);
  const words: (Word & { language: string })[] = [];
  let frames = recording.withoutPauses();
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const unread: number[] = [];
    for (let done = 0; done < frames.length; ) {
      let window = recording.firstWindow(frames.slice(done));
      const predict = await whisper.listen(recording.sound(window), signal);
      const expected = { ...wishes, usualLanguage: mainLanguage(words), isStrict: pass > 0 };
      const heard = await hearWindow(whisper, predict, window.length, expected);
      if (heard) {
        const mayCutWord = done + window.length < frames.length && recording.isLoud(window.at(-1) as number);
        const end = mayCutWord ? lastBreak(heard.words, window.length) : window.length;
        const kept = heard.words.filter(({ from }) => from < end);
        window = window.slice(0, end);
        words.push(...kept.map((word) => ({ ...placed(word, window, recording), language: heard.language })));
        unread.push(...unreadFrames(kept, window, recording));
      }
      done += window.length;
      if (pass === 0) onProgress(done / frames.length);
    }
    frames = unread;
  }
  const language = mainLanguage(words);
  const cues = toCues(words.sort((a, b) => a.from - b.from));
  // Japanese is written with many of the same characters, which must stay as they are.
  const isChinese = words.some((word) => /^(zh|yue)$/.test(word.language)) && language !== "ja";
  return {
    language,
    segments: cues.map((cue) => (isChinese ? { ...cue, text: tidyChinese(cue.text, isTraditional) } : cue)),
  };
}

/** Under music, only the words show where the pauses are. This is the best place among the last ones to go on from. */
function lastBreak(words: readonly Word[], frames: number): number {
  const breaks = words
    .map(({ text, to }, index) => ({ text, to, next: words[index + 1]?.from ?? frames }))
    .filter(({ to, next }) => next > frames - LAST_FRAMES && to < frames - 0.5 * FRAMES_PER_SEC)
    .map(({ text, to, next }) => ({
      at: Math.max(frames - LAST_FRAMES, to),
      merit: next - to + (/\p{P}$/u.test(text) ? 0.5 * FRAMES_PER_SEC : 0),
    }));
  return breaks.reverse().sort((a, b) => b.merit - a.merit)[0]?.at ?? frames;
}

/** A word on the recording's own clock. If its span takes in a pause, it is on the side that has more sound. */
function placed({ text, from, to }: Word, window: readonly number[], recording: Recording): Word {
  const spanned = window.slice(from, to);
  const runs: number[][] = [];
  for (const frame of spanned.filter((frame) => recording.isLoud(frame))) {
    const run = runs.at(-1);
    if (run && frame - (run.at(-1) as number) < 0.3 * FRAMES_PER_SEC) run.push(frame);
    else runs.push([frame]);
  }
  const [frames = spanned.slice(-1)] = runs.sort((a, b) => b.length - a.length);
  return { text, from: frames[0] as number, to: (frames.at(-1) as number) + 1 };
}

function unreadFrames(words: readonly Word[], window: readonly number[], recording: Recording): number[] {
  return [0, ...words.map((word) => word.to)]
    .map((from, index) => window.slice(from, words[index]?.from))
    .filter((gap) => gap.filter((frame) => recording.isLoud(frame)).length >= MIN_UNREAD_FRAMES)
    .flat();
}

function mainLanguage(words: readonly { language: string }[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { language } of words) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
