import { readdirSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { pipeline } from "node:stream";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { serve } from "../../test/server";
import { PICTURE, SEGMENTS, SOUND, SRT, workspace } from "../../test/workspace";
import { AllowedHosts, BILIBILI_HOSTS } from "../download/allowed-hosts";
import { cookieFile } from "../download/cookie-file";
import { publicAddressesOf } from "../download/public-addresses";
import { bilibiliUrl } from "../download/video-url";
import { formatVtt } from "../index";

vi.mock("../download/public-addresses", { spy: true });

const other = await serve((_, response) => response.end());
const page = (title, body) =>
  `<html><head><meta charset="utf-8"><title>${title}</title></head><body>${body}</body></html>`;
const track = (language, file) => `<track kind="subtitles" srclang="${language}" src="/${file}">`;
const playlist = (segment) => `#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n${segment}\n#EXT-X-ENDLIST\n`;
const tracks = track("zh-CN", "zh.vtt") + track("danmaku", "comments.srt") + track("../../../x", "comments.srt");
const TEXTS = {
  "/subtitled.html": page("../../第一集: 100%", `<video src="/clip.mp4">${tracks}</video>`),
  "/lost-track.html": page("Lost", `<video src="/clip.mp4">${track("en", "gone.vtt")}${track("zh", "zh.vtt")}</video>`),
  "/zh.vtt": formatVtt(SEGMENTS),
  "/comments.srt": SRT,
  "/stream.m3u8": playlist("clip.ts"),
  "/gap.m3u8": playlist("clip.ts\n#EXTINF:2,\nmissing.ts"),
  "/elsewhere.html": page("Elsewhere", `<video src="${other.url}/clip.mp4"></video>`),
  "/elsewhere.m3u8": playlist(`${other.url}/clip.ts`),
  "/fake.mp4": "ffconcat version 1.0\nfile clip.mp4\n",
};
const REDIRECTS = {
  "/moved": `${other.url}/clip.mp4`,
  "/moved-tls": `https://${other.host}/clip.mp4`,
  "/moved-by-name": `${other.url.replace("127.0.0.1", "localhost")}/clip.mp4`,
  "/moved-ftp": `ftp://${other.host}/clip.mp4`,
};
const TYPES = {
  html: "text/html",
  m3u8: "application/vnd.apple.mpegurl",
  mp4: "video/mp4",
  mpd: "application/dash+xml",
};
function* endlessBytes() {
  while (true) yield Buffer.alloc(65_536);
}
const site = await serve(async ({ url, headers }, response) => {
  if (url in REDIRECTS) return response.writeHead(302, { location: REDIRECTS[url] }).end();
  if (url === "/endless.mp4")
    return pipeline(endlessBytes(), response.writeHead(200, { "content-type": TYPES.mp4 }), () => {});
  if (url === "/stalls.mp4")
    return response.writeHead(200, { "content-type": TYPES.mp4, "content-length": 1e7 }).write(Buffer.alloc(1e5));
  if (url.startsWith("/members/") && headers.cookie !== "SESSDATA=abc%2C123; b=2") return response.writeHead(403).end();
  const body = TEXTS[url] ?? (await readFile(path(basename(url))).catch(() => undefined));
  if (body === undefined) return response.writeHead(404).end();
  const type = TYPES[url.split(".").at(-1)] ?? "application/octet-stream";
  response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body) }).end(body);
});
const { run, ffmpeg, path, root, outside, partialFiles } = workspace({ allowedHosts: [site.host] });
const download = (name, payload = {}, context = {}) =>
  run("DOWNLOAD_VIDEO", { url: site.url + name, ...payload }, context);

beforeAll(() => ffmpeg(`${PICTURE} ${SOUND} clip.mp4 -c:v libx264 -c:a aac clip.ts -f dash parts.mpd`));
afterEach(async () => {
  vi.unstubAllEnvs();
  publicAddressesOf.mockReset();
  expect(await partialFiles()).toEqual([]);
  expect(other.connections()).toBe(0);
});

it("downloads a file with a login, and reports progress", async () => {
  const fractions = [];
  const payload = { cookies: "SESSDATA=abc%2C123; b=2", output_path: "-my: 100%.mp4" };
  const result = await download("/members/clip.mp4", payload, { progress: (fraction) => fractions.push(fraction) });
  expect(result).toEqual({
    output_path: path(payload.output_path),
    title: "clip",
    duration_sec: 2,
    has_subtitle: false,
    subtitle_languages: [],
    notes: [],
  });
  expect((await readFile(result.output_path)).equals(await readFile(path("clip.mp4")))).toBe(true);
  expect(new Set(fractions).size).toBeGreaterThan(2);
});

it("takes a page's real subtitles and no danmaku, and keeps its title and languages out of paths", async () => {
  const result = await download("/subtitled.html");
  expect(result).toMatchObject({ has_subtitle: true, subtitle_languages: ["zh"] });
  expect(result.title).toContain("../../第一集: 100%");
  expect(dirname(result.output_path)).toBe(root);
  expect(basename(result.output_path)).toMatch(/^第一集 100%.* \[\w{8}\]\.mkv$/);
  expect(await readdir(outside)).toEqual(["root"]);
  expect(site.requests.map(({ url }) => url)).not.toContain("/comments.srt");
  expect(await run("EXTRACT_SUBTITLES", { input_path: result.output_path })).toMatchObject({
    segments: SEGMENTS.map(({ start, text }) => ({ start: expect.closeTo(start, 1), text })),
    lang_code: "zh",
  });
});

it.each(["/stream.m3u8", "/parts.mpd"])("joins the stream %s into an MP4", async (name) => {
  const { output_path } = await download(name);
  expect(await run("PROBE_MEDIA", { input_path: output_path })).toMatchObject({
    format: "mov",
    has_video: true,
    has_audio: true,
  });
});

it.each(["/moved", "/moved-tls", "/elsewhere.html", "/elsewhere.m3u8"])(
  "does not follow %s to another host",
  async (name) => {
    vi.stubEnv("no_proxy", "*");
    await expect(download(name)).rejects.toMatchObject({
      code: "host_not_allowed",
      message: expect.stringContaining(other.host),
    });
  },
);

it.each([
  ["/moved-ftp", { code: "download_failed" }],
  [
    "/members/clip.mp4",
    { code: "download_failed", retryable: false, message: expect.stringMatching(/^.*HTTP Error 403: Forbidden$/) },
  ],
  ["/gap.m3u8", { code: "download_failed" }],
  ["/fake.mp4", { code: "not_media", message: expect.stringContaining("sent is a playlist") }],
])("fails on %s", (name, error) => expect(download(name)).rejects.toMatchObject(error));

it.each([
  [other.url, "host_not_allowed"],
  [`http://${site.host}@${other.host}/`, "host_not_allowed"],
  [`file://${outside}/clip.mp4`, "url_invalid"],
  ["--version", "url_invalid"],
])("refuses %s before yt-dlp starts", async (url, code) => {
  const options = { programs: { ytDlp: "not-installed" } };
  await expect(run("DOWNLOAD_VIDEO", { url }, { options })).rejects.toMatchObject({ code });
});

describe("with public hosts allowed", () => {
  const options = { allowPublicHosts: async () => true };
  const notAllowed = (text) => ({ code: "host_not_allowed", message: expect.stringContaining(text) });

  it("connects to the address that it checked, with no second look-up", async () => {
    // Loopback plays a public address.
    publicAddressesOf.mockResolvedValue([{ address: "127.0.0.1", family: 4 }]);
    const url = `${site.url.replace("127.0.0.1", "video.localhost")}/clip.mp4`;
    const result = await run("DOWNLOAD_VIDEO", { url }, { options: { ...options, allowedHosts: [] } });
    expect(result.duration_sec).toBe(2);
  });

  it.each(["/moved-by-name", "/moved-tls", "/elsewhere.m3u8"])("does not follow %s to loopback", (name) =>
    expect(download(name, {}, { options })).rejects.toMatchObject(notAllowed("private network")),
  );

  it("goes by the list alone behind a proxy", () =>
    expect(
      run("DOWNLOAD_VIDEO", { url: other.url }, { options: { ...options, downloadProxy: site.url } }),
    ).rejects.toMatchObject(notAllowed("are not allowed. ")));
});

it("goes through the host's own proxy", async () => {
  const options = { allowedHosts: [other.host], downloadProxy: site.url };
  const { duration_sec } = await run("DOWNLOAD_VIDEO", { url: `${other.url}/clip.mp4` }, { options });
  expect(duration_sec).toBe(2);
  expect(site.requests.at(-1).url).toBe(`${other.url}/clip.mp4`);
});

it.each([
  ["/stalls.mp4", 5e6],
  ["/endless.mp4", 1e6],
  ["/stream.m3u8", 1000],
])("refuses %s, which is larger than the host allows", async (name, maxDownloadBytes) => {
  await expect(download(name, {}, { options: { maxDownloadBytes } })).rejects.toMatchObject({
    code: "limit_exceeded",
    retryable: false,
    message: expect.stringContaining("maxDownloadBytes"),
  });
});

it("keeps the video when one subtitle track is gone, and says so", async () => {
  const lines = [];
  const result = await download("/lost-track.html", {}, { log: (line) => lines.push(line) });
  expect(result.subtitle_languages).toEqual(["zh"]);
  expect(lines).toEqual([expect.stringMatching(/left out.*'en'.*404/)]);
  expect(result.notes).toEqual(lines);
});

it("never puts the login inside the roots", async () => {
  const cancel = new AbortController();
  const progress = () => cancel.abort(readdirSync(root, { recursive: true }));
  const files = await download("/stalls.mp4", { cookies: "a=1" }, { signal: cancel.signal, progress }).catch(
    (seen) => seen,
  );
  expect(files.filter((name) => name.includes(".fredica-partial-"))).not.toEqual([]);
  expect(files.filter((name) => name.includes("cookies"))).toEqual([]);
});

it("stops in the middle", async () => {
  const cancel = new AbortController();
  const context = { signal: cancel.signal, progress: () => cancel.abort(new Error("cancelled")) };
  await expect(download("/stalls.mp4", {}, context)).rejects.toThrow("cancelled");
});

describe("Bilibili, without a connection", () => {
  it.each([
    ["BV1xx411c7mD", undefined, "BV1xx411c7mD"],
    [" bv1xx411c7mD\n", 3, "BV1xx411c7mD?p=3"],
    ["av170001", 1, "av170001"],
    ["【标题】 https://m.bilibili.com/video/BV1xx411c7mD/?from=x&p=2", undefined, "BV1xx411c7mD?p=2"],
    ["https://www.bilibili.com/festival/x?bvid=BV1xx411c7mD", undefined, "BV1xx411c7mD"],
  ])("builds the link for %j", (id, part, end) => {
    expect(bilibiliUrl(id, part).href).toBe(`https://www.bilibili.com/video/${end}`);
  });

  it.each(["BV1xx", "BV1xx411c7mDx", "--exec=x"])("refuses the id %j", (id) => {
    expect(() => bilibiliUrl(id)).toThrow("is not a Bilibili video's id");
  });

  it("allows only Bilibili's own hosts", () => {
    const hosts = new AllowedHosts(BILIBILI_HOSTS);
    const names = ["API.bilibili.com.", "a.mcdn.bilivideo.cn", "notbilibili.com", "bilibili.com.example", "127.0.0.1"];
    expect(names.map((name) => hosts.allows(name, 443))).toEqual([true, true, false, false, false]);
    expect(() => new AllowedHosts(["https://example.com/"])).toThrow("`allowedHosts` lists hosts");
  });

  it("takes a bare SESSDATA value, or a cookies.txt as Windows saves it", () => {
    const url = bilibiliUrl("av1");
    const line = ".bilibili.com\tTRUE\t/\tTRUE\t0\tSESSDATA\tabc%2C123\n";
    expect(cookieFile("abc%2C123\n", url)).toBe(`# Netscape HTTP Cookie File\n${line}`);
    expect(cookieFile(`\ufeff${line.replace("\n", " \r\n")}`, url)).toContain(`File\n${line}`);
    expect(() => cookieFile("a=1\nb=2", url)).toThrow('"cookies" must be');
  });
});
