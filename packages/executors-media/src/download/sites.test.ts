import { mkdir, readFile } from "node:fs/promises";
import { basename } from "node:path";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { serve } from "../../test/server";
import { PICTURE, SOUND, workspace } from "../../test/workspace";

// Bilibili cannot be reached from a test. This gives the real yt-dlp what its Bilibili extractor gives and warns of.
const PLUGIN = `from yt_dlp.extractor.common import InfoExtractor
class BiliBiliStandInIE(InfoExtractor):
    _VALID_URL = r'http://127\\.0\\.0\\.1:\\d+/page/(?P<id>\\d+)'
    def _real_extract(self, url):
        page = self._download_json(url, self._match_id(url))
        if 'warning' in page:
            self.report_warning(page.pop('warning'))
        return page
`;

const pages = [];
const site = await serve(async ({ url }, response) =>
  response.end(url.startsWith("/page/") ? JSON.stringify(pages[basename(url)]) : await readFile(path(basename(url)))),
);
const { run, ffmpeg, write, path } = workspace({ allowedHosts: [site.host] });
const download = (page, context) =>
  run("DOWNLOAD_VIDEO", { url: `${site.url}/page/${pages.push({ id: "v", title: "视频", ...page }) - 1}` }, context);
const clip = (name = "clip.mp4") => ({ id: name, title: "视频", url: `${site.url}/${name}` });
const tracks = (...tags) =>
  Object.fromEntries(tags.map((tag) => [tag, [{ ext: "srt", data: `1\n00:00:00,000 --> 00:00:01,000\n${tag}\n` }]]));

beforeAll(async () => {
  const plugins = "config/yt-dlp/plugins/stand-in/yt_dlp_plugins/extractor";
  await mkdir(path(plugins), { recursive: true });
  await write(`${plugins}/stand_in.py`, PLUGIN);
  vi.stubEnv("XDG_CONFIG_HOME", path("config"));
  await ffmpeg(`${PICTURE} ${SOUND} clip.mp4 -c:v libx264 -c:a aac clip.flv`);
  await write("list.flv", "ffconcat version 1.0\nfile video1.flv\n");
});
afterAll(() => vi.unstubAllEnvs());

it.each([
  [["ai-ar", "ai-en", "ai-zh", "ai-ja"], undefined, "ai-zh"],
  [["en-US", "ai-zh", "zh-CN"], undefined, "zh-CN"],
  [["ar", "ja", "en"], "en-GB", "en"],
  [["ai-ar", "ja", "en"], undefined, "ja"],
])("of the tracks %j and the language %s, makes %s the default", async (tags, language, first) => {
  const { output_path } = await download({ ...clip(), language, subtitles: tracks(...tags) });
  expect((await run("EXTRACT_SUBTITLES", { input_path: output_path })).text).toBe(first);
});

it.each([
  "This is a supporter-only video, only the preview will be extracted: 专属视频",
  "Only preview format is available, you have to become a premium member to access full video.",
])("refuses a preview: %s", (warning) =>
  expect(download({ ...clip(), warning })).rejects.toMatchObject({
    code: "download_failed",
    retryable: false,
    message: expect.stringMatching(/only a preview.*BILIBILI_COOKIES/),
  }),
);

it("says when subtitles need a login, or the video is shorter than its page says", async () => {
  const { notes } = await download({
    ...clip(),
    duration: 600,
    warning: "Subtitles are only available when logged in.",
  });
  expect(notes).toEqual([expect.stringContaining("logged in"), expect.stringContaining("600 s, and gave only 2 s")]);
});

it("joins the pieces of an old FLV video, and takes only the first video of a list", async () => {
  const entries = [
    { ...clip("clip.flv"), subtitles: tracks("zh") },
    ...[2, 3].map((id) => ({ ...clip("clip.flv"), id: `${id}` })),
  ];
  expect(await download({ _type: "multi_video", entries, duration: 6 })).toMatchObject({
    duration_sec: expect.closeTo(6.3, 0),
    subtitle_languages: ["zh"],
    notes: [],
  });
  expect((await download({ _type: "playlist", entries })).duration_sec).toBeCloseTo(2, 0);
});

it("joins no piece that is itself a list of files", () =>
  expect(download({ _type: "multi_video", entries: [clip("clip.flv"), clip("list.flv")] })).rejects.toMatchObject({
    code: "not_media",
  }));

it.each([
  ["2025.10.22", false],
  ["2026.03.17", true],
])("names this Node as the JavaScript runtime of yt-dlp %s: %s", async (version, isNamed) => {
  const script = `#!/bin/sh\n[ "$1" = --version ] && echo ${version} || echo "$@" > "${path("arguments")}"`;
  await write("other-version", script, { mode: 0o755 });
  await download(clip(), { options: { programs: { ytDlp: path("other-version") } } }).catch(() => {});
  expect((await readFile(path("arguments"), "utf8")).includes(`--js-runtimes node:${process.execPath}`)).toBe(isNamed);
});
