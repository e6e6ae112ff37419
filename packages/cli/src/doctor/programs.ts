import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { MediaPrograms } from "@fredica/executors-media";
import type { Finding } from "./finding";

const TIMEOUT_MS = 20_000;

/** What a program prints. It rejects if the program is absent or fails. */
export async function outputOf(command: string, args: readonly string[]): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)(command, args, { timeout: TIMEOUT_MS });
  return stdout || stderr;
}

const FFMPEG = "Every media task needs it: `apt install ffmpeg` or `brew install ffmpeg`.";

export function checkPrograms({ ffmpeg, ffprobe, ytDlp, tesseract = "tesseract" }: MediaPrograms): Promise<Finding[]> {
  const languages = async (version: string): Promise<string> => {
    const [, ...names] = (await outputOf(tesseract, ["--list-langs"])).trim().split(/\r?\n/);
    return `${version}, reads ${names.filter((name) => name !== "osd").join(", ")}`;
  };
  return Promise.all([
    check("ffmpeg", versionOf(ffmpeg ?? "ffmpeg", "-version"), "failed", FFMPEG),
    check("ffprobe", versionOf(ffprobe ?? "ffprobe", "-version"), "failed", FFMPEG),
    check(
      "yt-dlp",
      versionOf(ytDlp ?? "yt-dlp", "--version"),
      "missing",
      "Downloads need it: `apt install yt-dlp` or `brew install yt-dlp`.",
    ),
    check(
      "tesseract",
      versionOf(tesseract, "--version").then(languages),
      "missing",
      "OCR needs it: `apt install tesseract-ocr tesseract-ocr-chi-sim` or `brew install tesseract tesseract-lang`.",
    ),
  ]);
}

export function checkPocketsphinx(): Promise<Finding> {
  // It has no flag for its version, and fails when it is given nothing to do.
  const probe = outputOf("pocketsphinx_batch", []).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") throw error;
  });
  const advice = "FREDICA_TRANSCRIBER asks for pocketsphinx: `apt install pocketsphinx pocketsphinx-en-us`.";
  return check(
    "transcriber",
    probe.then(() => "pocketsphinx, for English only"),
    "failed",
    advice,
  );
}

async function versionOf(command: string, flag: string): Promise<string> {
  const [first = ""] = (await outputOf(command, [flag])).split("\n");
  return /\S*\d\S*/.exec(first)?.[0] ?? first;
}

function check(name: string, probe: Promise<string>, ifAbsent: Finding["status"], advice: string): Promise<Finding> {
  return probe.then(
    (detail) => ({ name, status: "ok", detail }),
    (error: NodeJS.ErrnoException) =>
      error.code === "ENOENT"
        ? { name, status: ifAbsent, detail: `Not installed. ${advice}` }
        : { name, status: "failed", detail: `It is installed, and does not work: ${error.message.trim()}` },
  );
}
