import { resolve, sep } from "node:path";

const KNOWN = {
  ffmpeg: { command: "ffmpeg", install: "`apt install ffmpeg` or `brew install ffmpeg`" },
  ffprobe: { command: "ffprobe", install: "`apt install ffmpeg` or `brew install ffmpeg`" },
  ytDlp: { command: "yt-dlp", install: "`apt install yt-dlp` or `brew install yt-dlp`" },
  tesseract: {
    command: "tesseract",
    install: "`apt install tesseract-ocr tesseract-ocr-chi-sim` or `brew install tesseract tesseract-lang`",
  },
  pocketsphinx: { command: "pocketsphinx_batch", install: "`apt install pocketsphinx pocketsphinx-en-us`" },
} as const;

type ProgramName = keyof typeof KNOWN;

export interface Program {
  readonly command: string;
  /** How to install it. */
  readonly install: string;
}

export function program(name: ProgramName, command: string = KNOWN[name].command): Program {
  // Programs start in a scratch folder, where a relative path would mean something else.
  return { command: command.includes(sep) ? resolve(command) : command, install: KNOWN[name].install };
}
