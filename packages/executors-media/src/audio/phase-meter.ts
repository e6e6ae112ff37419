import type { Readable } from "node:stream";

const FRAME_BYTES = 4;
/** Unrelated channels give 1, and the same sound in both gives 0. */
const CANCELLING_RATIO = 4;

/** A microphone on the wrong cable records the right channel as the left one inverted, and the two mix to silence. */
export class PhaseMeter {
  /** For the output of ffmpeg that `read` takes. Most of a voice's power is below 2 kHz. */
  static readonly OUTPUT = ["-ar", "4000", "-ac", "2", "-f", "s16le", "pipe:1"];
  #sum = 0;
  #difference = 0;

  readonly read = async (stdout: Readable): Promise<void> => {
    let bytes = Buffer.alloc(0);
    for await (const piece of stdout) {
      bytes = Buffer.concat([bytes.subarray(bytes.length - (bytes.length % FRAME_BYTES)), piece]);
      for (let at = 0; at + FRAME_BYTES <= bytes.length; at += FRAME_BYTES) {
        const [left, right] = [bytes.readInt16LE(at), bytes.readInt16LE(at + 2)];
        this.#sum += (left + right) ** 2;
        this.#difference += (left - right) ** 2;
      }
    }
  };

  get cancels(): boolean {
    return this.#difference > CANCELLING_RATIO * this.#sum;
  }
}
