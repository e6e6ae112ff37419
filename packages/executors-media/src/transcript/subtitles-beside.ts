import { readdir } from "node:fs/promises";
import { join, parse } from "node:path";
import { languageCode } from "./language";
import { isSubtitleName } from "./subtitle-reader";

/** Fan subtitlers' marks for Simplified and Traditional Chinese, alone or above English. */
const CHINESE = /^(?:ch[st]|[st]c|gb|big5|[简繁中].{0,5})(?:[&+_-]\w+)?$/;
const KINDS = new Set(["default", "sdh", "cc", "auto", "orig"]);

export interface SubtitlesBeside {
  path: string;
  /** What its name says. */
  language: string | undefined;
}

/** The subtitle files that a player would load with a video: `talk.srt` and `talk.en.srt` for `talk.mp4`. */
export async function subtitlesBeside(video: string): Promise<SubtitlesBeside[]> {
  const { dir, name, ext } = parse(video);
  const comparable = (text: string) => text.normalize().toLowerCase();
  const stem = comparable(name);
  // A folder may let its files be read and not be listed.
  const names = await readdir(dir).catch(() => []);
  return names.sort().flatMap((each) => {
    if (!isSubtitleName(each) || !comparable(each).startsWith(`${stem}.`)) return [];
    const marks = comparable(each).slice(stem.length).split(".").slice(1, -1);
    const [tag, ...others] = marks.filter((mark) => !KINDS.has(mark) && `.${mark}` !== comparable(ext));
    const language = tag === undefined ? undefined : knownLanguage(tag);
    // `talk.part2.srt` is another video's, and `talk.en.forced.srt` has only the signs and the foreign lines.
    return others.length === 0 && (tag === undefined || language) ? { path: join(dir, each), language } : [];
  });
}

function knownLanguage(tag: string): string | undefined {
  const code = CHINESE.test(tag) ? "zh" : languageCode(tag);
  return code && new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(code) ? code : undefined;
}
