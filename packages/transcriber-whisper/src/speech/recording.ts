import { FRAME_SAMPLES, FRAMES_PER_SEC, WINDOW_FRAMES } from "../sound";

/** Levels are in dBFS. Nothing under this one can be heard, even in a faint recording. */
const INAUDIBLE = -75;
/** A frame is quiet if it is near the recording's noise, and also far under its speech. */
const [ABOVE_NOISE, UNDER_SPEECH] = [8, 22];
/** What is kept at each end of a pause, as words fade in and out. */
const MARGIN_FRAMES = 0.3 * FRAMES_PER_SEC;
/** A window ends in the quietest stretch of this length, within its last seconds. */
const [CUT_FRAMES, CUT_WITHIN_FRAMES] = [0.4 * FRAMES_PER_SEC, 8 * FRAMES_PER_SEC];

/** A recording, in frames of 20 ms. Its methods take lists of frames, as pauses and what has been read are left out. */
export class Recording {
  readonly #samples: Int16Array;
  readonly #levels: Float64Array;
  readonly #quietLevel: number;

  constructor(samples: Int16Array) {
    this.#samples = samples;
    this.#levels = Float64Array.from({ length: Math.ceil(samples.length / FRAME_SAMPLES) }, (_, frame) => {
      const power = this.#samplesOf(frame).reduce((sum, sample) => sum + sample * sample, 1) / FRAME_SAMPLES;
      return 10 * Math.log10(power / 2 ** 30);
    });
    const sorted = this.#levels.filter((level) => level > INAUDIBLE).sort();
    const levelAt = (share: number) => sorted[Math.floor(share * sorted.length)] ?? INAUDIBLE;
    this.#quietLevel = Math.max(INAUDIBLE, Math.min(levelAt(0.05) + ABOVE_NOISE, levelAt(0.95) - UNDER_SPEECH));
  }

  isLoud(frame: number): boolean {
    return (this.#levels[frame] ?? INAUDIBLE) > this.#quietLevel;
  }

  /** All but the middle of long pauses. Whisper invents words for silence, and takes as long over it as over speech. */
  withoutPauses(): number[] {
    return [...this.#levels.keys()].filter((frame) =>
      this.#levels
        .subarray(Math.max(0, frame - MARGIN_FRAMES), frame + MARGIN_FRAMES + 1)
        .some((level) => level > this.#quietLevel),
    );
  }

  /** As many of the first frames as Whisper can take, up to a pause. */
  firstWindow(frames: readonly number[]): number[] {
    if (frames.length <= WINDOW_FRAMES) return [...frames];
    let best = { cut: 0, power: Infinity };
    for (let cut = WINDOW_FRAMES - CUT_WITHIN_FRAMES; cut <= WINDOW_FRAMES; cut++) {
      let power = 0;
      for (let at = cut - CUT_FRAMES / 2; at < cut + CUT_FRAMES / 2; at++) {
        // All pauses count alike, so that the last one wins.
        power += 10 ** (Math.max(this.#levels[frames[at] ?? -1] ?? INAUDIBLE, this.#quietLevel) / 10);
      }
      if (power <= best.power) best = { cut, power };
    }
    return frames.slice(0, best.cut);
  }

  /** From -1 to 1. */
  sound(frames: readonly number[]): Float32Array {
    const sound = new Float32Array(frames.length * FRAME_SAMPLES);
    for (const [index, frame] of frames.entries()) sound.set(this.#samplesOf(frame), index * FRAME_SAMPLES);
    return sound.map((sample) => sample / 2 ** 15);
  }

  #samplesOf(frame: number): Int16Array {
    return this.#samples.subarray(frame * FRAME_SAMPLES, (frame + 1) * FRAME_SAMPLES);
  }
}
