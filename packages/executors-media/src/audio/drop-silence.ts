import { readFile, writeFile } from "node:fs/promises";
import type { Segment } from "../transcript/transcript";
import { BYTES_PER_SAMPLE, SAMPLE_RATE, WAV_HEADER_BYTES, wavHeader } from "./pcm";

/** -72 dBFS: a muted or missing track, with what a codec adds to it. Any room is louder. */
const SILENT = 8;
const LONG_SILENCE = 2 * SAMPLE_RATE;
/** Kept on each side of the sound, so that a pause is still heard. */
const MARGIN = 0.4 * SAMPLE_RATE;

/** In samples. */
interface Span {
  from: number;
  to: number;
}

export interface Sound {
  /** What is left. 0 if the file was all silence. */
  durationSec: number;
  /** Gives a segment of what is left its times in the whole. */
  restore(segment: Segment): Segment;
}

/** Takes long dead silences out of a 16 kHz mono WAV file. Transcribers hear words in them, and start their cues there. */
export async function dropSilence(wavPath: string): Promise<Sound> {
  const file = await readFile(wavPath);
  const count = Math.floor((file.length - WAV_HEADER_BYTES) / BYTES_PER_SAMPLE);
  const samples = new Int16Array(file.buffer, file.byteOffset + WAV_HEADER_BYTES, count);
  let length = 0;
  const parts = soundingSpans(samples).map((span) => {
    const [from, to] = [Math.max(0, span.from - MARGIN), Math.min(count, span.to + MARGIN)];
    const shift = from - length;
    length += to - from;
    const bytes = file.subarray(WAV_HEADER_BYTES + from * BYTES_PER_SAMPLE, WAV_HEADER_BYTES + to * BYTES_PER_SAMPLE);
    return { ...span, shift, bytes };
  });
  if (length < count) await writeFile(wavPath, [wavHeader(length), ...parts.map(({ bytes }) => bytes)]);
  const place = (seconds: number, { from, to, shift }: (typeof parts)[number]) =>
    Math.min(Math.max(seconds + shift / SAMPLE_RATE, from / SAMPLE_RATE), to / SAMPLE_RATE);
  return {
    durationSec: length / SAMPLE_RATE,
    restore({ start, end, text }) {
      // Transcribers' times are rough, so one that is just inside a neighbouring part does not count for it.
      const first = parts.find(({ to, shift }) => start * SAMPLE_RATE < to - shift - MARGIN / 2) ?? parts.at(-1);
      const last = parts.findLast(({ from, shift }) => end * SAMPLE_RATE > from - shift + MARGIN / 2) ?? first;
      return first && last ? { start: place(start, first), end: place(end, last), text } : { start, end, text };
    },
  };
}

/** What lies between the long silences. */
function soundingSpans(samples: Int16Array): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (let at = 0; at < samples.length; at++) {
    if (Math.abs(samples[at] as number) <= SILENT) continue;
    if (!open || at - open.to >= LONG_SILENCE) {
      open = { from: at < LONG_SILENCE ? 0 : at, to: at };
      spans.push(open);
    }
    open.to = at + 1;
  }
  if (open && samples.length - open.to < LONG_SILENCE) open.to = samples.length;
  return spans;
}
