import { stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { TaskContext } from "@fredica/core";
import { FileRoots, type WriteOptions } from "@fredica/file-roots";
import { EncoderFinder } from "./ffmpeg/h264-encoders";
import { type Media, probe } from "./ffmpeg/probe";
import { runFfmpeg } from "./ffmpeg/run-ffmpeg";
import { type Program, program } from "./programs/program";
import { runProgram } from "./programs/run-program";
import { watchFolder } from "./programs/watchdog";
import { roundToMs } from "./seconds";

export const DRAFT = "draft";
const MAX_PROBED = 256;

type ScratchWork<Result> = (scratch: string) => Promise<Result>;

/** Commands or paths, for programs that are not on the PATH under their usual names. */
export interface MediaPrograms {
  ffmpeg?: string;
  ffprobe?: string;
  ytDlp?: string;
  tesseract?: string;
}

/** What the executors of one pack share. */
export class Toolbox {
  readonly ffmpeg: Program;
  readonly ffprobe: Program;
  readonly ytDlp: Program;
  readonly tesseract: Program;
  readonly encoders: EncoderFinder;
  /** A workflow opens one file in several tasks, and ffprobe takes about 0.1 s just to start. */
  readonly #probed = new Map<string, Media>();
  #takesRuntimes: boolean | undefined;

  /** `encoders` is another tenant's, since the machine's encoders need be found only once. */
  constructor(
    readonly roots: FileRoots,
    programs: MediaPrograms = {},
    encoders?: EncoderFinder,
  ) {
    this.ffmpeg = program("ffmpeg", programs.ffmpeg);
    this.ffprobe = program("ffprobe", programs.ffprobe);
    this.ytDlp = program("ytDlp", programs.ytDlp);
    this.tesseract = program("tesseract", programs.tesseract);
    this.encoders = encoders ?? new EncoderFinder(this.ffmpeg);
  }

  /** Probes a path that a payload gave. */
  async open(path: string, task: TaskContext): Promise<Media> {
    const file = await this.roots.readable(path);
    const { ino, size, mtimeNs, ctimeNs } = await stat(file, { bigint: true });
    const key = `${ino} ${size} ${mtimeNs} ${ctimeNs} ${file}`;
    const media = this.#probed.get(key) ?? (await this.probe(file, task));
    if (this.#probed.size >= MAX_PROBED) this.#probed.clear();
    this.#probed.set(key, media);
    return media;
  }

  async probe(file: string, task: TaskContext, name?: string): Promise<Media> {
    const input = await probe(this.ffprobe, file, task.signal, name);
    const stream = input.video ?? input.audio;
    if (input.duration > 0 || !stream) return input;
    // A browser's recording does not state its length.
    const args = ["-map", `0:${stream.index}`, "-c", "copy", "-f", "null", "-"];
    return { ...input, duration: roundToMs(await runFfmpeg(this.ffmpeg, { input, args, task })) };
  }

  /** YouTube's pages need a JavaScript runtime. yt-dlp from before 2025.11.12 refuses the option that names one. */
  async ytDlpTakesRuntimes(signal: AbortSignal): Promise<boolean> {
    if (this.#takesRuntimes === undefined) {
      let version = "";
      await runProgram(this.ytDlp, ["--version"], { signal, read: async (stdout) => (version = await text(stdout)) });
      this.#takesRuntimes = (version.match(/\d{4}\.\d\d\.\d\d/)?.[0] ?? "") >= "2025.11.12";
    }
    return this.#takesRuntimes;
  }

  /** `roots.withScratch`, with the folder removed even if this process is killed. */
  withScratch<Result>(folder: string, work: ScratchWork<Result>): Promise<Result> {
    return watched(work, (guarded) => this.roots.withScratch(folder, guarded));
  }

  /** The same, for a draft of the file at `path`. */
  withScratchFor<Result>(path: string, options: WriteOptions, work: ScratchWork<Result>): Promise<Result> {
    return watched(work, (guarded) => this.roots.withScratchFor(path, options, guarded));
  }

  /** The same, for files that are never kept. */
  withTemporaryFolder<Result>(work: ScratchWork<Result>): Promise<Result> {
    return watched(work, (guarded) => new FileRoots([{ shared: tmpdir() }]).withScratch(".", guarded));
  }

  /** Has `produce` write a file named `DRAFT` in a scratch folder, and puts that file at `path`. */
  write(path: string, options: WriteOptions, produce: ScratchWork<unknown>): Promise<string> {
    return this.withScratchFor(path, options, async (scratch) => {
      await produce(scratch);
      return this.roots.publish(join(scratch, DRAFT), path, options);
    });
  }
}

async function watched<Result>(
  work: ScratchWork<Result>,
  lend: (work: ScratchWork<Result>) => Promise<Result>,
): Promise<Result> {
  let dismiss = () => {};
  try {
    return await lend((scratch) => {
      dismiss = watchFolder(scratch);
      return work(scratch);
    });
  } finally {
    dismiss();
  }
}
