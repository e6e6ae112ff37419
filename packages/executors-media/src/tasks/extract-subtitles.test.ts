import { readFile } from "node:fs/promises";
import { beforeAll, expect, it } from "vitest";
import { PICTURE, SEGMENTS, SRT, workspace } from "../../test/workspace";

const { run, ffmpeg, write, path } = workspace();
const extract = (input_path, payload = {}) => run("EXTRACT_SUBTITLES", { input_path, ...payload });

beforeAll(async () => {
  await write("a.srt", SRT);
  await write("signs.srt", "1\n00:00:00,000 --> 00:00:01,000\nEXIT\n");
  await write("fr.srt", "1\n00:00:00,000 --> 00:00:01,000\nBonjour\n");
  await ffmpeg(`${PICTURE} plain.mp4`);
  const tags = "-disposition:s:0 forced+default -metadata:s:s:1 language=chi -metadata:s:s:2 language=fre";
  await ffmpeg(`-i plain.mp4 -i signs.srt -i a.srt -i fr.srt -map 0 -map 1 -map 2 -map 3 -c copy ${tags} many.mkv`);
});

it.each([
  ["srt", "mkv"],
  ["ass", "mkv"],
  ["webvtt", "mkv"],
  ["mov_text", "mp4"],
])("reads a %s track", async (codec, extension) => {
  await ffmpeg(`-i plain.mp4 -i a.srt -c:v copy -c:s ${codec} ${codec}.${extension}`);
  const result = await extract(`${codec}.${extension}`, { output_path: `${codec}.srt` });
  expect(result).toEqual({
    text: "Hello there\n你好，世界",
    segments: SEGMENTS,
    word_count: 6,
    lang_code: "zh",
    srt_path: path(`${codec}.srt`),
    vtt_path: null,
    notes: [],
  });
  expect(await readFile(result.srt_path, "utf8")).toBe(SRT);
});

it("passes over a forced track, and picks by language or index", async () => {
  expect((await extract("many.mkv")).segments).toEqual(SEGMENTS);
  expect(await extract("many.mkv", { language: "French" })).toMatchObject({ text: "Bonjour", lang_code: "fr" });
  expect((await extract("many.mkv", { stream_index: 1, output_path: null })).text).toBe("EXIT");
  await expect(extract("many.mkv", { stream_index: 0 })).rejects.toThrow("It has: 1 (und), 2 (zh), 3 (fr)");
});

it("says when there is no track", () => expect(extract("plain.mp4")).rejects.toMatchObject({ code: "no_subtitles" }));

it("turns an awkwardly named file into WebVTT, and never replaces it", async () => {
  const name = "Ted's [1], a:b.SRT";
  await write(name, SRT);
  const { vtt_path } = await extract(name, { vtt_path: "-a.vtt" });
  expect((await extract(vtt_path)).segments).toEqual(SEGMENTS);
  await expect(extract(name, { output_path: name, overwrite: true })).rejects.toMatchObject({
    code: "output_is_input",
  });
});

it("gives each word of rolling captions once in any format, and keeps one that is said twice", async () => {
  const cues = [
    ["00.000", "02.000", " \nhello<00:00:01.000><c> world</c>"],
    ["02.000", "02.010", "hello world\n "],
    ["02.010", "04.000", "hello world\nno"],
    ["04.000", "04.010", "no\n "],
    ["04.010", "05.000", "no\nno"],
  ].map(([start, end, text]) => `00:00:${start} --> 00:00:${end} align:start position:0%\n${text}\n\n`);
  await write("rolling.vtt", `WEBVTT\nKind: captions\n\n${cues.join("")}`);
  expect((await run("EXTRACT_SUBTITLES", { input_path: "rolling.vtt" })).segments).toEqual([
    { start: 0, end: 2, text: "hello world" },
    { start: 2.01, end: 4, text: "no" },
    { start: 4.01, end: 5, text: "no" },
  ]);
  await ffmpeg("-i rolling.vtt rolling.srt rolling.ass");
  await ffmpeg("-i plain.mp4 -i rolling.vtt -c:v copy -c:s mov_text rolling.mp4");
  for (const name of ["rolling.srt", "rolling.ass", "rolling.mp4"]) {
    expect([name, (await extract(name)).text]).toEqual([name, "hello world\nno\nno"]);
  }
});

it("reads an MP4's track the same whatever the encoding of subtitle files is", async () => {
  await write("track.srt", SRT);
  await ffmpeg(`${PICTURE} -i track.srt -c:s mov_text track.mp4`);
  expect((await run("EXTRACT_SUBTITLES", { input_path: "track.mp4", encoding: "gbk" })).text).toContain("你好，世界");
});

it("writes no WebVTT under another format's name", async () => {
  await write("named.srt", SRT);
  const written = run("EXTRACT_SUBTITLES", { input_path: "named.srt", vtt_path: "other.srt" });
  await expect(written).rejects.toMatchObject({ code: "path_invalid" });
});
