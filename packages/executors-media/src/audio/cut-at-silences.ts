import { open } from "node:fs/promises";
import { readSamples, SAMPLE_RATE } from "./pcm";

/** Cuts fall on 10 ms frames. */
export const FRAME_SAMPLES = SAMPLE_RATE / 100;
/** Longer than the silence inside a word, before a "t" or a "k". */
const PAUSE_FRAMES = 15;
/** Services refuse a piece of almost no length. */
const MIN_LAST_SAMPLES = SAMPLE_RATE / 2;
/** A mean square of -60 dBFS. */
const INAUDIBLE = 32 ** 2;

interface Piece {
  /** The number of samples before it. */
  first: number;
  /** Valid until the next piece is asked for: one buffer serves them all. */
  samples: Int16Array;
}

/** Cuts a raw PCM file into pieces of at most `maxSeconds`. Every sample is in exactly one piece. */
export async function* cutAtSilences(pcmPath: string, maxSeconds: number): AsyncGenerator<Piece> {
  const maxSamples = Math.floor(maxSeconds * SAMPLE_RATE);
  const buffer = new Int16Array(maxSamples + MIN_LAST_SAMPLES);
  const file = await open(pcmPath);
  try {
    for (let first = 0; ; ) {
      const ahead = await readSamples(file, buffer, first);
      if (ahead.length === 0) return;
      const length = ahead.length <= maxSamples ? ahead.length : bestCut(ahead.subarray(0, -MIN_LAST_SAMPLES));
      yield { first, samples: ahead.subarray(0, length) };
      first += length;
    }
  } finally {
    await file.close();
  }
}

/**
 * The middle of the longest pause in the second half. A pause is judged against the quietest moment there, not against
 * a fixed level, so that speech over noise or music is still cut between words.
 */
function bestCut(samples: Int16Array): number {
  const firstFrame = Math.floor(samples.length / FRAME_SAMPLES / 2);
  const levels = windowLevels(samples.subarray(firstFrame * FRAME_SAMPLES));
  const quiet = quietLevel(levels);
  let best = { length: 0, end: 0 };
  let length = 0;
  for (let end = 0; end < levels.length; end++) {
    length = (levels[end] as number) <= quiet ? length + 1 : 0;
    if (length > 0 && length >= best.length) best = { length, end };
  }
  return (firstFrame + best.end + Math.round((PAUSE_FRAMES - best.length) / 2)) * FRAME_SAMPLES;
}

function quietLevel(levels: Float64Array): number {
  return Math.max(INAUDIBLE, 2 * levels.reduce((lowest, level) => Math.min(lowest, level), Infinity));
}

/** The stretches between the pauses, in seconds. Sound with no pause, or with nothing else, is one stretch. */
export function stretchesOfSound(samples: Int16Array): { start: number; end: number }[] {
  const levels = windowLevels(samples);
  const loud = levels.toSorted()[Math.floor(levels.length * 0.9)] ?? 0;
  // Breath and echo fill the pauses of speech, but stay 25 dB under it.
  const quiet = Math.max(quietLevel(levels), loud / 300);
  const stretches: { start: number; end: number }[] = [];
  for (let frame = 0, start = 0; frame <= levels.length; frame++) {
    if ((levels[frame] ?? 0) > quiet) continue;
    // A level is that of the frames from there on, so the sound starts at the end of its first loud window.
    const first = start === 0 ? 0 : Math.min(start + PAUSE_FRAMES, frame - 1);
    if (frame > start)
      stretches.push({ start: first / 100, end: (frame + (frame === levels.length ? PAUSE_FRAMES : 0)) / 100 });
    start = frame + 1;
  }
  return stretches.length > 0 ? stretches : [{ start: 0, end: samples.length / SAMPLE_RATE }];
}

/** The mean square of each stretch of `PAUSE_FRAMES`, by its first frame. */
function windowLevels(samples: Int16Array): Float64Array {
  const frames = Math.floor(samples.length / FRAME_SAMPLES);
  const totals = new Float64Array(frames + 1);
  for (let frame = 0, at = 0, total = 0; frame < frames; frame++) {
    for (const end = at + FRAME_SAMPLES; at < end; at++) total += (samples[at] as number) ** 2;
    totals[frame + 1] = total;
  }
  const size = PAUSE_FRAMES * FRAME_SAMPLES;
  return totals.subarray(PAUSE_FRAMES).map((total, frame) => (total - (totals[frame] as number)) / size);
}
