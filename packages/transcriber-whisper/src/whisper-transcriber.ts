import { join, resolve } from "node:path";
import { FredicaError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import type { Transcriber } from "@fredica/executors-media";
import { z } from "zod";
import { CachedModel, type DownloadOptions } from "./hub/cached-model";
import {
  bytesOf,
  DEFAULT_WHISPER_MODEL,
  FILE_NAMES,
  HUB_MODELS,
  WHISPER_MODELS,
  type WhisperModel,
} from "./hub/models";
import { ModelProcess } from "./process/model-process";
import { usableCores } from "./process/usable-cores";
import { sizeOf } from "./size-of";

const optionsSchema = z
  .strictObject({
    model: z.enum(WHISPER_MODELS).optional(),
    folder: z.string().min(1).optional(),
    threads: z.int().min(1).max(256).optional(),
  })
  .refine(({ model, folder }) => !(model && folder), "Give a model or a folder, not both");

export interface WhisperOptions {
  /** Downloaded when it is first needed. Default "whisper-small". */
  model?: WhisperModel;
  /** In place of `model`: a folder that holds a multilingual Whisper as the Hugging Face hub has it. */
  folder?: string;
  /** Default: one for each core that the process may use, up to 8. */
  threads?: number;
}

export interface WhisperStatus {
  /** Where the model's files are, or will be. */
  folder: string;
  /** The size of the files that are yet to be downloaded. */
  missingBytes: number;
}

export interface WhisperTranscriber extends Transcriber {
  /** Looks at the disk only. It rejects if `folder` lacks a file. */
  status(): Promise<WhisperStatus>;
  /** Gets the model now, so that the first transcript need not wait for it. */
  download(options?: DownloadOptions): Promise<void>;
  /** Frees the model's memory now, and not after five idle minutes. The next chunk loads it again. */
  close(): void;
}

/**
 * Whisper on this machine's processor.
 *
 * @example
 * mediaExecutors({ roots: ["./data"], transcriber: whisperTranscriber() });
 */
export function whisperTranscriber(options: WhisperOptions = {}): WhisperTranscriber {
  const parsed = optionsSchema.safeParse(options);
  if (!parsed.success) {
    throw new FredicaError(
      "invalid_options",
      `whisperTranscriber: ${z.prettifyError(parsed.error).replace(/\s+/g, " ")}`,
    );
  }
  const { model = DEFAULT_WHISPER_MODEL, folder, threads = usableCores() } = parsed.data;
  const source = folder ? ownFolder(resolve(folder)) : new CachedModel(HUB_MODELS[model], process.env);
  const modelProcess = new ModelProcess(source.folder, threads);
  const inTurn = oneAtATime();
  return {
    effects: "repeatable",
    transcribe: (request, task) =>
      inTurn(task.signal, async () => {
        const { signal } = task;
        await source.download({ signal, onProgress: (fraction, text) => task.progress(fraction, text) });
        signal.throwIfAborted();
        task.progress(0, "Transcribing");
        return modelProcess.transcribe(request, signal, (fraction) => task.progress(fraction, "Transcribing"));
      }),
    status: async () => ({ folder: source.folder, missingBytes: bytesOf(await source.missingFiles()) }),
    download: (watch = {}) => inTurn(watch.signal, () => source.download(watch)),
    close: () => modelProcess.close(),
  };
}

function ownFolder(folder: string): Pick<CachedModel, "folder" | "missingFiles" | "download"> {
  const download = async (): Promise<void> => {
    const sizes = await Promise.all(FILE_NAMES.map((name) => sizeOf(join(folder, name))));
    const missing = FILE_NAMES.filter((_, index) => sizes[index] === 0);
    if (missing.length === 0) return;
    const message = `${folder} is not a Whisper model as the Hugging Face hub has it: it lacks ${missing.join(", ")}.`;
    throw permanentFailure("speech_model_unavailable", message);
  };
  return { folder, download, missingFiles: () => download().then(() => []) };
}

/** An abort rejects at once, but the next in line still waits until work that has begun has wound down. */
function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(signal: AbortSignal | undefined, work: () => Promise<Result>): Promise<Result> =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      last = last
        .then(() => (signal?.aborted ? undefined : work().then(resolve)))
        .catch(reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
}
