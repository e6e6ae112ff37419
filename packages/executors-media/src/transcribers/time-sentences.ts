import { readFile } from "node:fs/promises";
import { stretchesOfSound } from "../audio/cut-at-silences";
import { WAV_HEADER_BYTES } from "../audio/pcm";
import type { Segment } from "../transcript/transcript";
import { countWords } from "../transcript/words";

/** How far from its estimate a sentence's end is moved to a pause, in seconds of speech. */
const REACH_SEC = 1.5;

/** For a model that gives no times. Sentences share the speech by their numbers of words, and end at a pause if one is near. */
export async function timeSentences(text: string, wavPath: string): Promise<Segment[]> {
  const sound = (await readFile(wavPath)).subarray(WAV_HEADER_BYTES);
  let total = 0;
  // `from` and `to` are on a clock that stands still in the pauses.
  const stretches = stretchesOfSound(new Int16Array(sound.buffer, sound.byteOffset, sound.length >> 1)).map(
    ({ start, end }, index, all) => {
      const from = total;
      total += end - start;
      return { start, from, to: total, pause: (all[index + 1]?.start ?? end) - end };
    },
  );
  const timeOf = (spoken: number, stretch = stretches.at(-1)): number =>
    stretch ? stretch.start + spoken - stretch.from : 0;

  let [wordsLeft, from] = [countWords(text), 0];
  return Array.from(new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(text), ({ segment }) => {
    const words = countWords(segment);
    const estimate = Math.min(total, from + ((total - from) * words) / Math.max(1, wordsLeft));
    wordsLeft -= words;
    const merit = ({ to, pause }: (typeof stretches)[number]) => pause * (1 - Math.abs(to - estimate) / REACH_SEC);
    const [best] = stretches.filter((each) => each.to > from && merit(each) > 0).sort((a, b) => merit(b) - merit(a));
    const to = best && wordsLeft > 0 ? best.to : estimate;
    const first = stretches.find((each) => each.to > from);
    const last = stretches.find((each) => each.to >= to);
    const start = timeOf(from, first);
    from = to;
    return { start, end: timeOf(to, last), text: segment };
  });
}
