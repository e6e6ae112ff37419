import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf, permanentFailure } from "@fredica/core/internal";
import { sizeOf } from "../size-of";
import { bytesOf, type HubModel, type ModelFile } from "./models";

export interface DownloadOptions {
  signal?: AbortSignal;
  /** With a fraction from 0 to 1, and the same in words. */
  onProgress?(fraction: number, text: string): void;
}

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

/** A model in the cache that Hugging Face's own tools keep, under the variables that they read. */
export class CachedModel {
  readonly folder: string;
  readonly #model: HubModel;
  readonly #env: NodeJS.ProcessEnv;

  constructor(model: HubModel, env: NodeJS.ProcessEnv) {
    const home = env.HF_HOME || join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface");
    const cache = (env.HF_HUB_CACHE || join(home, "hub")).replace(/^~(?=[/\\])/, homedir());
    this.folder = resolve(cache, `models--${model.repository.replace("/", "--")}`, "snapshots", model.revision);
    this.#model = model;
    this.#env = env;
  }

  async missingFiles(): Promise<ModelFile[]> {
    const sizes = await Promise.all(this.#model.files.map(({ name }) => sizeOf(join(this.folder, name))));
    return this.#model.files.filter(({ bytes }, index) => bytes !== sizes[index]);
  }

  async download({ signal, onProgress }: DownloadOptions): Promise<void> {
    const missing = await this.missingFiles();
    if (missing.length === 0) return;
    const { repository, revision, files } = this.#model;
    if (/^(1|on|yes|true)$/i.test(this.#env.HF_HUB_OFFLINE ?? "")) {
      throw this.#unavailable("HF_HUB_OFFLINE forbids its download", "Unset that");
    }
    const hub = (this.#env.HF_ENDPOINT?.trim() || "https://huggingface.co").replace(/\/+$/, "");
    if (!/^https?:\/\/[^@]+$/i.test(hub) || !URL.canParse(hub)) {
      throw this.#unavailable("HF_ENDPOINT is not an http(s) URL without a password", "Correct that");
    }
    // Its HTTP client takes a while to load.
    const { downloadFile } = await import("./download-file");
    const total = bytesOf(files);
    let done = total - bytesOf(missing);
    const onBytes = (received: number): void => {
      const amount = `${megabytes(done + received)} of ${megabytes(total)} MB`;
      onProgress?.((done + received) / total, `Downloading ${repository}, ${amount}`);
    };
    for (const file of missing) {
      try {
        await mkdir(this.folder, { recursive: true });
        const url = `${hub}/${repository}/resolve/${revision}/${file.name}`;
        await downloadFile(url, join(this.folder, file.name), file, { signal, onBytes });
        done += file.bytes;
      } catch (error) {
        signal?.throwIfAborted();
        const reason = messageOf((error as Error).cause ?? error);
        throw (error as NodeJS.ErrnoException).syscall
          ? this.#unavailable(`it cannot be saved (${reason})`, "Set HF_HUB_CACHE to a folder with room")
          : this.#unavailable(
              `${file.name} did not come from ${new URL(hub).host} (${reason})`,
              "Try again when online, set HF_ENDPOINT to a mirror",
            );
      }
    }
  }

  #unavailable(reason: string, fix: string): Error {
    const { repository, files } = this.#model;
    return permanentFailure(
      "speech_model_unavailable",
      `The speech model ${repository} (${megabytes(bytesOf(files))} MB) is not on this machine, and ${reason}. ` +
        `${fix}, or copy the model from another machine to ${this.folder}.`,
    );
  }
}
