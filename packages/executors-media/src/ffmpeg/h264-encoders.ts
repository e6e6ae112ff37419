import type { Program } from "../programs/program";
import { runProgram } from "../programs/run-program";
import { listed } from "./run-ffmpeg";

export const HARDWARE = ["nvenc", "amf", "qsv", "vaapi", "videotoolbox"] as const;
type Hardware = (typeof HARDWARE)[number];
export type HardwareChoice = Hardware | "auto" | "none";

const TRIAL_TIMEOUT_MS = 10_000;

export interface Encoder {
  name: string;
  /** Options that go before the input. */
  before?: readonly string[];
  /** The end of the filter chain: 8-bit 4:2:0, in the layout and the memory that this encoder takes. */
  filter: string;
  quality: readonly string[];
}

export const LIBX264: Encoder = {
  name: "libx264",
  filter: "format=yuv420p",
  quality: ["-preset", "veryfast", "-crf", "23"],
};

const ENCODERS: Record<Hardware, Encoder> = {
  nvenc: { name: "h264_nvenc", filter: "format=yuv420p", quality: ["-rc", "vbr", "-cq", "23", "-b:v", "0"] },
  amf: { name: "h264_amf", filter: "format=nv12", quality: ["-rc", "cqp", "-qp_i", "23", "-qp_p", "23"] },
  qsv: { name: "h264_qsv", filter: "format=nv12", quality: ["-global_quality:v", "23"] },
  vaapi: {
    name: "h264_vaapi",
    before: ["-vaapi_device", "/dev/dri/renderD128"],
    filter: "format=nv12,hwupload",
    quality: ["-qp", "23"],
  },
  videotoolbox: { name: "h264_videotoolbox", filter: "format=yuv420p", quality: ["-q:v", "60"] },
};

export function encoderArgs(encoder: Encoder, filters: readonly string[] = []): string[] {
  return ["-vf", [...filters, encoder.filter].join(","), "-c:v", encoder.name, ...encoder.quality];
}

/** Finds which hardware encoders work by trying them, once: ffmpeg also lists those whose hardware is absent. */
export class EncoderFinder {
  #working: Promise<Hardware[]> | undefined;

  constructor(private readonly ffmpeg: Program) {}

  async find(choice: HardwareChoice): Promise<Encoder | undefined> {
    if (choice === "none") return undefined;
    // Tasks share the trials, so no one task's cancel may end them.
    this.#working ??= this.#tryAll(AbortSignal.timeout(TRIAL_TIMEOUT_MS)).catch(() => {
      this.#working = undefined;
      return [];
    });
    const found = (await this.#working).find((hardware) => choice === "auto" || choice === hardware);
    return found && ENCODERS[found];
  }

  async #tryAll(signal: AbortSignal): Promise<Hardware[]> {
    const built = await listed(this.ffmpeg, "encoders", signal);
    const candidates = HARDWARE.filter((hardware) => built.has(ENCODERS[hardware].name));
    const trials = await Promise.allSettled(
      candidates.map((hardware) => {
        const encoder = ENCODERS[hardware];
        const source = ["-f", "lavfi", "-i", "color=size=320x240:duration=0.2"];
        const args = ["-v", "error", ...(encoder.before ?? []), ...source, ...encoderArgs(encoder), "-f", "null", "-"];
        return runProgram(this.ffmpeg, args, { signal });
      }),
    );
    return candidates.filter((_, index) => trials[index]?.status === "fulfilled" && trials[index].value.ok);
  }
}
