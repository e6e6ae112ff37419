import { type Executor, FredicaError, type TaskContext } from "@fredica/core";
import { FileRoots, perTenant, type Root, refusingSecrets } from "@fredica/file-roots";
import { AllowedHosts, BILIBILI_HOSTS } from "./download/allowed-hosts";
import { burnSubtitle } from "./tasks/burn-subtitle";
import { deleteChunks } from "./tasks/delete-chunks";
import { downloadFromBilibili, downloadFromLink } from "./tasks/download";
import { extractAudio } from "./tasks/extract-audio";
import { extractSubtitles } from "./tasks/extract-subtitles";
import { mergeTranscription } from "./tasks/merge-transcription";
import { ocrSubtitles } from "./tasks/ocr-subtitles";
import { probeMedia } from "./tasks/probe-media";
import { splitAudio } from "./tasks/split-audio";
import { transcodeMp4 } from "./tasks/transcode-mp4";
import { transcribeChunk } from "./tasks/transcribe-chunk";
import { transcriberInfo } from "./tasks/transcriber-info";
import { type MediaPrograms, Toolbox } from "./toolbox";
import type { Transcriber } from "./transcribers/transcriber";

const MAX_DOWNLOAD_BYTES = 10 * 2 ** 30;

export interface MediaOptions {
  /** The folders and files that workflows may read and write, less any `{ except }`. Each tenant gets its own folder in them. */
  roots: readonly Root[];
  /** What TRANSCRIBE_CHUNK uses: `whisperTranscriber()`, `openAiTranscriber()`, `pocketsphinxTranscriber()` or your own. */
  transcriber?: Transcriber;
  /** Where downloads may go: "example.com" (with its subdomains) or "127.0.0.1:8080". Default `BILIBILI_HOSTS`. */
  allowedHosts?: readonly string[];
  /** Whether a download may also go to any public address. Default false, as a link can carry a secret out. */
  allowPublicHosts?: boolean | ((task: TaskContext) => boolean | Promise<boolean>);
  /** An HTTP or SOCKS proxy for downloads, as a URL. The environment's proxy variables are not used. */
  downloadProxy?: string;
  /** The most that one download may write, subtitles included. Default 10 GiB. */
  maxDownloadBytes?: number;
  programs?: MediaPrograms;
}

/** The media task types, for an engine's `executors`. */
export function mediaExecutors(options: MediaOptions): Executor[] {
  const roots = new FileRoots(options?.roots);
  const { encoders } = new Toolbox(roots, options.programs);
  if (options.downloadProxy !== undefined && !/^(https?|socks[45][ah]?):\/\/./.test(options.downloadProxy)) {
    throw new FredicaError("invalid_options", '`downloadProxy` must be a URL, such as "http://127.0.0.1:3128".');
  }
  if (options.transcriber !== undefined && typeof options.transcriber?.transcribe !== "function") {
    const message =
      "`transcriber` must be what whisperTranscriber() or openAiTranscriber() returns, or have a `transcribe` method.";
    throw new FredicaError("invalid_options", message);
  }
  const { maxDownloadBytes: maxBytes = MAX_DOWNLOAD_BYTES, allowPublicHosts = false } = options;
  if (typeof maxBytes !== "number" || !(maxBytes > 0)) {
    throw new FredicaError("invalid_options", "`maxDownloadBytes` must be a number above 0.");
  }
  if (typeof allowPublicHosts !== "boolean" && typeof allowPublicHosts !== "function") {
    throw new FredicaError("invalid_options", "`allowPublicHosts` must be true, false or a function.");
  }
  const policy = {
    hosts: new AllowedHosts(options.allowedHosts ?? BILIBILI_HOSTS),
    allowsPublic: typeof allowPublicHosts === "function" ? allowPublicHosts : () => allowPublicHosts,
    proxy: options.downloadProxy,
    maxBytes,
  };
  const pack = (tools: Toolbox): Executor[] => [
    downloadFromBilibili(tools, policy),
    downloadFromLink(tools, policy),
    probeMedia(tools),
    transcodeMp4(tools),
    extractAudio(tools),
    splitAudio(tools),
    transcriberInfo(options.transcriber),
    transcribeChunk(tools, options.transcriber),
    mergeTranscription(tools),
    deleteChunks(tools),
    extractSubtitles(tools),
    ocrSubtitles(tools),
    burnSubtitle(tools),
  ];
  // These reach another program only in a private file or a request.
  const forSecrets = ["url", "bvid", "cookies", "prompt"];
  return perTenant(roots, (own) => pack(new Toolbox(own, options.programs, encoders))).map((executor) =>
    refusingSecrets(executor, forSecrets),
  );
}
