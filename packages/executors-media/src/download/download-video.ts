import { createHash } from "node:crypto";
import { extname, join } from "node:path";
import type { Json, PayloadProblem, TaskContext } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";
import { quote } from "@fredica/file-roots";
import { z } from "zod";
import { streamLanguage } from "../ffmpeg/probe";
import { safeFileName } from "../file-name";
import { overwriteField } from "../payload";
import type { Toolbox } from "../toolbox";
import { joinPieces } from "./join-pieces";
import { bestContainer, CONTAINERS, type Extension, packageVideo, prepareTracks } from "./package-video";
import { type DownloadPolicy, fetchVideo } from "./yt-dlp";

export const downloadFields = {
  output_dir: z.string().default(".").describe("The folder for the file, which is named after the video's title."),
  output_path: z.string().optional().describe("A name of your own instead, ending in .mp4 or .mkv."),
  cookies: z
    .string()
    .optional()
    .describe('A login, from a secret: "name=value; …", a cookies.txt, or a SESSDATA value.'),
  max_height: z.int().min(144).default(1080).describe("Takes the best picture up to this, or else the smallest."),
  overwrite: overwriteField,
};

export const downloadResult = z.object({
  output_path: z.string().describe("The video file, with any subtitle tracks inside."),
  title: z.string().describe("The video's title, as the site gives it."),
  duration_sec: z.number().describe("Its length in seconds."),
  has_subtitle: z.boolean().describe("Whether it has a text subtitle track. Danmaku is none."),
  subtitle_languages: z.array(z.string()).describe("The languages that those tracks state."),
  notes: z.array(z.string()).describe("What the site held back, or could not be fetched."),
});

export function warnOfStoredCookies(template: Json): PayloadProblem[] {
  const cookies = (template as { cookies?: Json } | null)?.cookies;
  if (typeof cookies !== "string" || cookies === "" || cookies.includes("secrets.")) return [];
  const message = 'These cookies would be stored with the workflow or its runs. Give them as "%secrets.NAME%".';
  return [{ code: "cookies_not_secret", message, path: ["cookies"], severity: "warning" }];
}

export async function downloadVideo(
  tools: Toolbox,
  policy: DownloadPolicy,
  payload: z.infer<z.ZodObject<typeof downloadFields>> & { url: URL },
  task: TaskContext,
): Promise<z.infer<typeof downloadResult>> {
  const { url, cookies, output_path: named, output_dir } = payload;
  const options = { overwrite: payload.overwrite, signal: task.signal };
  const askedExtension = named === undefined ? undefined : extensionOf(named);

  const work = async (scratch: string) => {
    const download = await fetchVideo(tools, policy, { url, cookies, maxHeight: payload.max_height, scratch }, task);
    const media = await joinPieces(tools, download.pieces, `What ${url.origin}${url.pathname} sent`, task);
    const { tracks, notes: trackNotes } = await prepareTracks(download);
    const notes = [...download.notes, ...trackNotes, ...shortfallNote(media.duration, download.statedSec)];
    for (const note of notes) task.log(note);
    const extension = askedExtension ?? bestContainer(media, tracks);
    const draft = await packageVideo(tools, { media, tracks, extension }, task);
    const path = named ?? join(output_dir, fileName(download.title, url) + extension);
    const languages = [...tracks.map(({ language }) => language), ...media.textSubtitles.map(streamLanguage)];
    return {
      output_path: await tools.roots.publish(draft, path, options),
      title: download.title,
      duration_sec: media.duration,
      has_subtitle: languages.length > 0,
      subtitle_languages: [...new Set(languages.filter((language) => language !== undefined))],
      notes,
    };
  };
  return named === undefined ? tools.withScratch(output_dir, work) : tools.withScratchFor(named, options, work);
}

/** Sites round a length, and some pages give that of another video, so this is no proof. */
function shortfallNote(seconds: number, stated = 0): string[] {
  if (seconds >= stated * 0.95 - 2) return [];
  return [
    `The site says that the video lasts ${Math.round(stated)} s, and gave only ${Math.round(seconds)} s. It may be a preview.`,
  ];
}

function extensionOf(path: string): Extension {
  const extension = extname(path).toLowerCase();
  if (extension in CONTAINERS) return extension as Extension;
  throw permanentFailure("path_invalid", `${quote(path)} must end in .mp4 or .mkv.`);
}

/** The link's digest keeps two videos with the same title apart. */
function fileName(title: string, url: URL): string {
  return `${safeFileName(title)} [${createHash("sha256").update(url.href).digest("hex").slice(0, 8)}]`;
}
