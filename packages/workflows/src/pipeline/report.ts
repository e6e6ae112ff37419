import { basename } from "node:path";
import { oneLine } from "@fredica/executors-media";
import type { z } from "zod";
import type { Analysis } from "./analysis-contract";
import type { savedSchema } from "./save-transcript";

const SOURCES = { subtitles: "existing subtitles", speech: "speech recognition", picture: "the picture (OCR)" };
const FILES = {
  video: "plays in a browser",
  transcript: "the text",
  srt: "subtitles",
  vtt: "subtitles, for a browser",
  rewritten_srt: "subtitles from the analysis",
  rewritten_vtt: "subtitles from the analysis, for a browser",
};

/** Marks that count anywhere, an entity's "&", and what makes a bare address a link. */
const INLINE_MARK = /[\\`*_[\]<>#|~${}@]|&(?=#?\w+;)|:(?=\/\/)|(?<=www)\./gi;
const LEADING_MARK = /^[-+=:]|(?<=^\d{1,9})[.)](?= |$)/;

interface Report {
  title: string;
  duration_sec: number;
  lang_code: string;
  transcript: z.infer<typeof savedSchema>;
  analysis: Analysis;
  files: Record<keyof typeof FILES, string | null>;
  notes: readonly string[];
}

/** The text of summary.md. With no summary to give, it has the transcript. */
export function formatReport({ title, duration_sec, lang_code, transcript, analysis, files, notes }: Report): string {
  const facts = [
    `Length: ${clock(duration_sec)}`,
    lang_code !== "und" && `Language: ${asText(lang_code)}`,
    transcript.source && `Text: ${transcript.word_count} words, from ${SOURCES[transcript.source]}`,
  ];
  const summary = (analysis.summary ?? "")
    .split(/[\r\n]/)
    .map(asText)
    .filter(Boolean)
    .join("\n\n");
  const timed = (start: number, text: string): string => `**${clock(start)}** ${asText(text)}`;
  const links = Object.entries(FILES).map(([key, use]) => {
    const name = basename(files[key as keyof typeof FILES] ?? "");
    return name && `[${asText(name)}](<${encodeURIComponent(name)}>): ${use}`;
  });
  const sections = {
    Summary: summary,
    Topics: list(analysis.topics?.map(asText)),
    Chapters: list(analysis.chapters?.map(({ start, title }) => timed(start, title))),
    Notes: list(notes.map(asText)),
    Files: list(links),
    Transcript: summary ? "" : list(transcript.segments.map(({ start, text }) => timed(start, text))),
  };
  const blocks = Object.entries(sections).flatMap(([heading, body]) => (body ? [`## ${heading}`, body] : []));
  return `${[`# ${asText(title)}`, list(facts), ...blocks].join("\n\n")}\n`;
}

/** Markdown that shows `text` as it is, on one line. */
function asText(text: string): string {
  return oneLine(text).replace(INLINE_MARK, "\\$&").replace(LEADING_MARK, "\\$&");
}

function list(items: readonly (string | false | null)[] = []): string {
  return items.flatMap((item) => (item ? `- ${item}` : [])).join("\n");
}

function clock(seconds: number): string {
  const pad = (value: number): string => String(Math.floor(value) % 60).padStart(2, "0");
  return `${seconds >= 3600 ? `${Math.floor(seconds / 3600)}:` : ""}${pad(seconds / 60)}:${pad(seconds)}`;
}
