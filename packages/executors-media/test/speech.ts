import { readFile, writeFile } from "node:fs/promises";
import { distance } from "fastest-levenshtein";
import { wavHeader } from "../src/audio/pcm";
import { exec } from "./workspace";

/** Has flite speak sentences into a 16 kHz WAV file, with a pause before each, and gives when each is heard. */
export async function speak(path, sentences, pauseSec = (index) => 0.5 + (index % 3) * 0.45) {
  const parts = [];
  const spoken = [];
  let samples = 0;
  for (const [index, text] of sentences.entries()) {
    await exec("flite", ["-voice", "rms", "-t", text, "-o", path]);
    const voice = (await readFile(path)).subarray(44);
    const levels = new Int16Array(Uint8Array.from(voice).buffer);
    const pause = Math.round(pauseSec(index) * 16_000);
    const time = (sample) => (samples + pause + sample) / 16_000;
    const isHeard = (level) => Math.abs(level) > 500;
    spoken.push({ text, start: time(levels.findIndex(isHeard)), end: time(levels.findLastIndex(isHeard)) });
    parts.push(Buffer.alloc(pause * 2), voice);
    samples += pause + levels.length;
  }
  await writeFile(path, [wavHeader(samples), ...parts]);
  return spoken;
}

/** The fewest insertions, deletions and substitutions between two lists. */
export function editDistance(a, b) {
  const words = [...a, ...b];
  const spelt = (list) => String.fromCharCode(...list.map((word) => words.indexOf(word)));
  return distance(spelt(a), spelt(b));
}
