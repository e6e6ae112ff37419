import { readdir, writeFile } from "node:fs/promises";
import { basename, isAbsolute, join } from "node:path";
import { type TaskContext, TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { INPUT_GUARD } from "../ffmpeg/input-formats";
import { brief } from "../one-line";
import { type Exit, eachLine, runProgram } from "../programs/run-program";
import type { Toolbox } from "../toolbox";
import { isSubtitleName } from "../transcript/subtitle-reader";
import { type AllowedHosts, hostNotAllowed } from "./allowed-hosts";
import { cookieFile } from "./cookie-file";
import { downloadMeter, PROGRESS_TEMPLATE } from "./download-meter";
import { DownloadReport, type FetchedVideo, REPORT_OPTIONS } from "./download-report";

/** The protocols that yt-dlp fetches itself, and so through the gate. */
const OVER_HTTP = "[protocol~='^(https?|m3u8|m3u8_native|http_dash_segments)$']";

const FIXED_OPTIONS = [
  ["--ignore-config", "--no-cache-dir", "--no-colors", "--no-mtime", "--encoding", "utf-8"],
  ["--no-playlist", "--concat-playlist", "never", "--match-filter", "!is_live"],
  ["--socket-timeout", "30", "--retries", "3", "--fragment-retries", "3", "--abort-on-unavailable-fragments"],
  ["--format", `bv*${OVER_HTTP}+ba${OVER_HTTP}/b${OVER_HTTP}`, "--merge-output-format", "mp4/mkv"],
  // Its ffmpeg may merge two plain files. It may not fetch, or open a playlist that a server passed off as a video.
  ["--downloader", "native", "--downloader-args", "ffmpeg_i:-protocol_whitelist none", "--fixup", "never"],
  ["--postprocessor-args", `Merger+ffmpeg_i:${INPUT_GUARD.join(" ")}`],
  // This makes a subtitle track that cannot be fetched a warning. Any other error still fails the download.
  ["--ignore-errors"],
  // A track's language becomes part of a file name, and a page may put anything there.
  ["--write-subs", "--sub-langs", "[A-Za-z0-9_-]+,-danmaku,-live_chat,-rechat", "--sub-format", "srt/vtt/ass/best"],
  ["--output", "video%(playlist_index|)s.%(ext)s", "--no-simulate", ...REPORT_OPTIONS],
  ["--progress", "--newline", "--progress-template", PROGRESS_TEMPLATE],
].flat();

export interface DownloadPolicy {
  hosts: AllowedHosts;
  allowsPublic(task: TaskContext): boolean | Promise<boolean>;
  proxy: string | undefined;
  maxBytes: number;
}

interface DownloadJob {
  url: URL;
  cookies: string | undefined;
  maxHeight: number;
  scratch: string;
}

export interface Download {
  title: string;
  /** The spoken language and the length, if the site gives them. */
  language: string | undefined;
  statedSec: number | undefined;
  /** One file, or for an old FLV video several, in order. */
  pieces: string[];
  /** In the site's order. */
  subtitles: { tag: string; path: string }[];
  notes: string[];
}

/** Fetches one video and its subtitle tracks into `scratch`, under names of the pack's own. */
export async function fetchVideo(
  tools: Toolbox,
  policy: DownloadPolicy,
  job: DownloadJob,
  task: TaskContext,
): Promise<Download> {
  const { url, scratch } = job;
  const port = Number(url.port) || (url.protocol === "https:" ? 443 : 80);
  // A proxy looks names up by itself, so the address that it would reach cannot be checked.
  const isOpenToPublic = policy.proxy === undefined && (await policy.allowsPublic(task));
  if (!isOpenToPublic && !policy.hosts.allows(url.hostname, port)) throw hostNotAllowed(url.host);
  // H.264 and AAC are preferred because TRANSCODE_MP4 can copy them.
  const args = [...FIXED_OPTIONS, "--format-sort", `res:${job.maxHeight},vcodec:h264,acodec:aac`];
  if (isAbsolute(tools.ffmpeg.command)) args.push("--ffmpeg-location", tools.ffmpeg.command);

  if (await tools.ytDlpTakesRuntimes(task.signal)) args.push("--js-runtimes", `node:${process.execPath}`);

  const report = new DownloadReport(url, task);
  const measure = downloadMeter(policy.maxBytes, task);
  const read = eachLine((line) => report.readOutput(line) || measure(line));
  const { openGate } = await import("./gate");
  const gate = await openGate({ ...policy, isOpenToPublic });
  const options = { signal: task.signal, scratch, env: gate.env, read, onStderr: report.readWarning };
  const fetchItems = async (items: string): Promise<void> => {
    const exit = await withPrivateArguments(tools, job, (more) =>
      runProgram(tools.ytDlp, [...args, "--playlist-items", items, ...more], options),
    );
    if (exit.ok && report.videos.length > 0) return;
    const refused = gate.refused.at(-1);
    throw refused ? hostNotAllowed(refused, isOpenToPublic) : downloadFailed(url, exit.ok ? undefined : exit.stderr);
  };
  try {
    // Only now is it known whether a list holds several videos, or the pieces of one.
    await fetchItems("1");
    if (report.hasMorePieces()) await fetchItems("2:");
  } finally {
    await gate.close();
  }

  const [video] = report.videos as [FetchedVideo];
  const listed = (tag: string) => video.subtitleTags.indexOf(tag);
  const subtitles = (await readdir(scratch))
    .filter(isSubtitleName)
    .map((name) => ({ tag: name.split(".").at(-2) ?? "", path: join(scratch, name) }));
  return {
    // A plain file's title is a piece of its link, and becomes a file's name.
    title: task.mask(video.title ?? "video"),
    language: video.language,
    statedSec: report.statedSec(),
    pieces: report.videos.map(({ filepath }) => join(scratch, basename(filepath))),
    subtitles: subtitles.sort((a, b) => listed(a.tag) - listed(b.tag)),
    notes: task.mask(report.notes),
  };
}

/**
 * A link may hold a secret, and every user of the machine can read a program's arguments. The files stay out of the roots,
 * which the host may be serving or backing up.
 */
function withPrivateArguments(
  tools: Toolbox,
  { url, cookies }: DownloadJob,
  run: (args: string[]) => Promise<Exit>,
): Promise<Exit> {
  return tools.withTemporaryFolder(async (folder) => {
    const fileFor = async (option: string, text: string): Promise<string[]> => {
      const path = join(folder, `${option}.txt`);
      await writeFile(path, text, { mode: 0o600 });
      return [`--${option}`, path];
    };
    const login = cookies === undefined ? [] : await fileFor("cookies", cookieFile(cookies, url));
    return run([...login, ...(await fileFor("batch-file", url.href))]);
  });
}

function downloadFailed(url: URL, stderr: readonly string[] | undefined): TaskError {
  // The query may hold a token.
  const place = url.origin + url.pathname;
  if (!stderr) return permanentFailure("download_failed", `${place} is a live stream or an empty list, not a video.`);
  const line = stderr.findLast((candidate) => /^ERROR: *\S|Got error/.test(candidate)) ?? stderr.at(-1) ?? "";
  const reason = line.replace(/^ERROR: /, "").replace(/(; please report| \(caused by).*/, "");
  if (/ffmpeg.*not (installed|found)/i.test(reason)) {
    return permanentFailure("program_missing", `yt-dlp needs ffmpeg for this video: ${brief(reason)}`);
  }
  // 59x comes from the gate, which could not reach the server.
  const words = /(Error|failed:) 59\d\b/.test(reason) ? "the server could not be reached, or broke off" : brief(reason);
  const lasting = /HTTP Error (400|401|403|404|410)|Unsupported URL|not available|log ?in|sign in|premium|DRM/i.test(
    reason,
  );
  return new TaskError("download_failed", `${place} could not be downloaded: ${words}`, { retryable: !lasting });
}
