import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import type { Transcription, TranscriptionRequest } from "@fredica/executors-media";
import type { Order, Report } from "./messages";

/** After this long with no work, the process ends and gives back its memory. */
const IDLE_MS = 5 * 60_000;

/**
 * Keeps the model loaded in a process of its own, where it cannot hold up the host's event loop, clash with its native
 * libraries, or take it along when memory runs out. It takes one request at a time.
 */
export class ModelProcess {
  readonly #args: string[];
  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;

  constructor(folder: string, threads: number) {
    this.#args = [folder, String(threads)];
  }

  /** Settles only when the process is free again, also after an abort. */
  transcribe(
    request: TranscriptionRequest,
    signal: AbortSignal,
    onProgress: (fraction: number) => void,
  ): Promise<Transcription> {
    clearTimeout(this.#idle);
    const child = this.#child ?? this.#start();
    const send = (order: Order) => child.send(order, () => {});
    const stop = () => send("stop");
    return new Promise<Transcription>((resolve, reject) => {
      const fail = (reason: string) => {
        this.close();
        reject(new TaskError("transcriber_unavailable", `Whisper's process ${reason}. It may have run out of memory.`));
      };
      child.on("error", (error) => fail(`did not start (${error.message})`));
      child.on("close", (code, killedBy) => fail(`ended with ${killedBy ?? `code ${code}`}`));
      child.on("message", (report: Report) => {
        if (report.kind === "progress") onProgress(report.fraction);
        else if (report.kind === "done") resolve(report.transcription);
        else reject(permanentFailure(report.code, report.message));
      });
      signal.addEventListener("abort", stop);
      child.ref();
      send(request);
    }).finally(() => {
      signal.removeEventListener("abort", stop);
      for (const event of ["error", "close", "message"]) child.removeAllListeners(event);
      // A host that has nothing else to do may end.
      child.unref();
      child.channel?.unref();
      this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    });
  }

  close(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #start(): ChildProcess {
    // It gets none of the host's secrets, and none of its flags, such as --inspect.
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => /^(PATH|SYSTEMROOT|LD_LIBRARY_PATH)$/i.test(name)),
    );
    const worker = createRequire(import.meta.url).resolve("#worker");
    const child = fork(worker, this.#args, { env, execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
    child.once("exit", () => {
      if (this.#child === child) this.#child = undefined;
    });
    this.#child = child;
    return child;
  }
}
