import type { TaskContext } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { brief } from "../one-line";
import { languageCode } from "../transcript/language";

export const REPORT_OPTIONS = [
  ["--print", "after_move:video %(.{title,filepath,language,duration,extractor_key})j"],
  ["--print", "after_move:tracks %(subtitles)l"],
  ["--print", "playlist:list %(.{_type,playlist_count,duration})j"],
].flat();

export interface FetchedVideo {
  title?: string;
  filepath: string;
  language: string | undefined;
  duration?: number;
  subtitleTags: string[];
}

interface List {
  _type?: string;
  playlist_count?: number;
  duration?: number;
}

const ONLY_PREVIEW = /only the preview will be extracted|Only preview format is available/i;
const LOGIN_ADVICE = 'Give a login as "cookies", or for the video pipeline in the secret BILIBILI_COOKIES.';

/** What yt-dlp says of a download. It only warns of some things that make the result wrong or partial. */
export class DownloadReport {
  readonly videos: FetchedVideo[] = [];
  readonly notes: string[] = [];
  /** From the innermost outwards. */
  readonly #lists: List[] = [];

  constructor(
    private readonly url: URL,
    private readonly task: Pick<TaskContext, "log">,
  ) {}

  /** Says whether the line was one that `REPORT_OPTIONS` asked for. */
  readOutput(line: string): boolean {
    const [, kind, value = ""] = line.match(/^(video|tracks|list) (.*)/s) ?? [];
    if (kind === "list") this.#lists.push(JSON.parse(value));
    else if (kind === "tracks") this.videos.at(-1)?.subtitleTags.push(...value.split(", "));
    else if (kind === "video") {
      const { extractor_key, language, ...video } = JSON.parse(value);
      const usual = /^bilibili/i.test(extractor_key) ? "zh" : undefined;
      this.videos.push({ ...video, language: languageCode(language) ?? usual, subtitleTags: [] });
    }
    return kind !== undefined;
  }

  readonly readWarning = (line: string): void => {
    const warning = line.match(/^WARNING: (.*)/)?.[1];
    if (warning === undefined || warning.startsWith("[generic]")) return;
    if (ONLY_PREVIEW.test(warning)) {
      throw this.#failure(`gives only a preview, as the whole video is for paying members. ${LOGIN_ADVICE}`);
    }
    if (/Subtitles are only available when logged in/i.test(warning)) {
      this.notes.push(`The site gives this video's subtitles only to those who are logged in. ${LOGIN_ADVICE}`);
    } else if (warning.startsWith("Unable to download video subtitles")) {
      this.notes.push(`A subtitle track was left out: ${brief(warning)}`);
    } else this.task.log(`yt-dlp: ${brief(warning)}`);
  };

  hasMorePieces(): boolean {
    const [inner, outer] = this.#lists;
    if (inner?._type !== "multi_video" || inner.playlist_count === 1) return false;
    if (outer) throw this.#failure("is a list whose first video comes in pieces. Give the link of that video.");
    return true;
  }

  statedSec(): number | undefined {
    const [list] = this.#lists;
    return list?._type === "multi_video" ? list.duration : this.videos[0]?.duration;
  }

  #failure(problem: string): Error {
    // The query may hold a token.
    return permanentFailure("download_failed", `${this.url.origin}${this.url.pathname} ${problem}`);
  }
}
